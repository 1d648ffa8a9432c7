"""Running a procedure from the window: the buttons that offer it, and its dialog."""
