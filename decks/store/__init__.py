"""Stored decks: changing them, undoing changes, and checking them."""
