"""Puts cards on sheets of paper."""
