"""Queries, built from a game's own values."""
