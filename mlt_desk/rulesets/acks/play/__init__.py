"""Play at the table: rolls, wounds, healing, time and experience."""
