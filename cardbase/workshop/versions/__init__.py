"""Earlier versions of a game's definition and layout."""
