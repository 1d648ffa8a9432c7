"""A widget for each kind of field, and the dialogs made of them."""
