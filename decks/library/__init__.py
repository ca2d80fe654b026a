"""Finding and keeping decks: my decks, public decks and sharing."""
