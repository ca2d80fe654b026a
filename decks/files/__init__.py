"""Decklists as files."""
