"""Play at the table: rolls, wounds and growth."""
