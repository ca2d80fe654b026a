"""Loads fonts, and fits text into a box."""
