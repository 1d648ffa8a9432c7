"""The Campaign tab: the calendar, treasure, the ledger and the baggage train."""
