"""Parties to and from other formats: rosters, PDFs and Markdown."""
