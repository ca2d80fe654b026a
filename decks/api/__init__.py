"""The part of the JSON API that deals with decks."""
