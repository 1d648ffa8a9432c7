"""The built-in games. Only their entry points name them."""
