"""Stat blocks into character files."""
