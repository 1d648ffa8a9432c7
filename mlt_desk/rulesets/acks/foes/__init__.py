"""Monsters and hostile troops: the bestiary, and the sheets and pages of its stat blocks."""
