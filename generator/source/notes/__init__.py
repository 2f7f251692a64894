"""Markdown notes as other tools leave them: their keys, their ways to hide a note, and their names."""
