"""Prints decks and cards, for the dialog, the command and the API alike."""
