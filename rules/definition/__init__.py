"""Reading a `game.toml` into a Game, and reporting all of its mistakes at once."""
