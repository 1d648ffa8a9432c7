"""The Equipment tab: what a member owns, and the shop."""
