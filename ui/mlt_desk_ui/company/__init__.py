"""The company, always on the left: PCs and their followers."""
