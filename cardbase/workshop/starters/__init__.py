"""Choosing a starter layout."""
