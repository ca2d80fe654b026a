"""A game's cards as files."""
