"""Editing a game's card layout, and the files that it uses."""
