"""The cards that each person owns, and what a deck still lacks."""
