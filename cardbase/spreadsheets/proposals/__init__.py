"""Proposing a new game's fields from the columns of its sheets."""
