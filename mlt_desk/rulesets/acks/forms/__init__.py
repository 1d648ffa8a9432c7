"""What the window offers for a player to choose: a file a step."""
