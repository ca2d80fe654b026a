"""The forms that set every key of a game.toml."""
