"""Making characters, and raising them a level."""
