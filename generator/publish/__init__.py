"""Decide what is out of date, run the work, and write the output safely."""
