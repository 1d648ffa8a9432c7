"""Attacks on a target, what falls due in a fight, and the game's `Combat`."""
