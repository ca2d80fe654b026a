"""Editing and storing a game's definition."""
