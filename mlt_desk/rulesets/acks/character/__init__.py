"""PCs and henchmen: their choices, numbers, forms and pages."""
