"""Reading what people type: gear, counts and stat blocks. Rosters, loot and foes all use it."""
