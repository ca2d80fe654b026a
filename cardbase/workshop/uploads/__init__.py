"""Receiving the files that editors send, and keeping them between requests."""
