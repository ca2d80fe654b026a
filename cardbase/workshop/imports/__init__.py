"""Importing card sheets into a game: upload, preview and apply."""
