"""Editing a game's dated ban lists."""
