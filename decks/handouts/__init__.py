"""Makes a deck's image for chat, and its registration sheet."""
