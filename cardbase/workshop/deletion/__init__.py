"""Deleting a game, after a backup."""
