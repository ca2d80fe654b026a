"""A deck's versions, and the difference between two decks."""
