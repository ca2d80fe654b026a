"""Reads and adapts layouts, which say where each part of a card goes."""
