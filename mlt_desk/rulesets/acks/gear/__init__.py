"""Money, the shop, and what a member wears, wields and carries."""
