"""Who edits and who playtests a game."""
