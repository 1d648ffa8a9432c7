"""The Table tab: the company in play, its rolls, the fight, the clock and the journal."""
