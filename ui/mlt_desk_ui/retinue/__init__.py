"""The Retinue tab, and the tables and pages that the Campaign tab shares with it."""
