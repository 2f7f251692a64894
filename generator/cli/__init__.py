"""Thin commands: read the arguments, call the layers above, and say what happened."""
