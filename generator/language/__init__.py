"""Names, numbers and text as people write them, on the standard library alone."""
