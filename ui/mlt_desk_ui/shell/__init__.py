"""The main window: its menus, start page and layout."""
