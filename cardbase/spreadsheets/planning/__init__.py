"""Comparing a sheet's rows with a game's cards, to plan an import."""
