"""A keeper's own words on decks: tags on a deck, and labels on its cards."""
