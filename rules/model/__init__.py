"""The data that everything else works on: games, cards, decks, ban lists and verdicts."""
