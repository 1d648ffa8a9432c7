"""Hoards: the random tables of treasure, and rolling on them."""
