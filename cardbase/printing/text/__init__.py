"""Fonts, and fitting text into a box."""
