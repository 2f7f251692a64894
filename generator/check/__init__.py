"""Check what the rules can't: links, letters, and hidden names in public text."""
