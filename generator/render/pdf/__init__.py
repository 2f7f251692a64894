"""What the PDFs hold, and their layout and binding."""
