"""Dealing a deck, and the odds of what it draws."""
