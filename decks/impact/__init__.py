"""What an editor's draft would do to stored decks."""
