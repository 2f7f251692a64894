"""The game: pure functions on frozen values, with every number passed in as data."""
