"""Text into nodes and values, each with its place."""
