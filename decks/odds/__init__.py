"""Odds and sample hands, for the pages, the API and the commands."""
