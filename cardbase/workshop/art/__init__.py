"""Giving printings their pictures."""
