"""Small widgets that know nothing of the open party."""
