"""A table on which to try a deck."""
