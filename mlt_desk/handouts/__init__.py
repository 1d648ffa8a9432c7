"""Handing members to their players, and merging the players' changes back."""
