"""The JSON API for games and cards."""
