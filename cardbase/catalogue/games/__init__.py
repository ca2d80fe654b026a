"""The home page, and each game's front page."""
