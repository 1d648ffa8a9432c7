"""Making companions and their followers."""
