"""What several games share: single figures, names, and parts of forms and procedures."""
