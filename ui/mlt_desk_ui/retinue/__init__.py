"""The Retinue tab: followers, hiring, loyalty and the departed."""
