"""Henchmen, mercenaries, specialists, animals and vehicles."""
