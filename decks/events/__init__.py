"""Events, to which players hand in their decks."""
