def needs(company, procedure_id, *who, **inputs):
    """The lowest face of a d20 that succeeds; 21 if none does."""
    return 21 - 20 * company.odds(procedure_id, *who, **inputs).chance
