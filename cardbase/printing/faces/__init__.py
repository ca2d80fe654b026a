"""The front and the back of one card, as drawing steps."""
