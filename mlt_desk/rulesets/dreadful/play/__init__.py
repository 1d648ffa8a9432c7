"""Play at the table: fights, wounds and powers."""
