"""The window of MLT Desk. It draws what a ruleset describes, and knows no game."""
