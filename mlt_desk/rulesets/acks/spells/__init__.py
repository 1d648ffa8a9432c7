"""Spells: who casts which, how many a day, and casting them."""
