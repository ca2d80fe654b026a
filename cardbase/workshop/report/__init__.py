"""The design report on a game's cards."""
