"""The preview pane, and the dialog that prints and saves PDFs."""
