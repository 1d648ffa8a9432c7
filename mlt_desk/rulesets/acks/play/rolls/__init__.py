"""The rolls of an encounter, each with its odds and its modifiers."""
