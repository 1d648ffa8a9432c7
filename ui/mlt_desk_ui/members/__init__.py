"""Tables of members, which the Retinue, Campaign and Table tabs share."""
