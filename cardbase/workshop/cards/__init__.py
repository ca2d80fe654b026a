"""Editing and merging single cards."""
