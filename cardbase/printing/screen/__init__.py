"""Draws faces for the screen: quickly, on every core, and from scaled copies of large art."""
