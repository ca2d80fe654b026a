"""Checking all the lists of an event at once."""
