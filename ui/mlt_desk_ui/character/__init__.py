"""The Character tab: a member made step by step, in the order of the game."""
