"""Proposing the fewest changes that make a deck legal."""
