"""Finding, hiring, buying and keeping followers."""
