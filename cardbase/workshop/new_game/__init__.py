"""Making a new game from card sheets."""
