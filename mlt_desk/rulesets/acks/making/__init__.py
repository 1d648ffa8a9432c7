"""Making and raising characters, where the app does the choosing."""
