"""A deck's image for chat, and its registration sheet."""
