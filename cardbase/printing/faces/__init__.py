"""Lays out the front and the back of one card, as drawing steps."""
