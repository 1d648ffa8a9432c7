"""The Premise tab: the game, and what the group agreed."""
