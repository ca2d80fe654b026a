"""A game in progress: a copy of the decks, a seed and a log of moves. It enforces no rule."""
