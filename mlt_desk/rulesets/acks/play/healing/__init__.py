"""The procedures of harm and healing."""
