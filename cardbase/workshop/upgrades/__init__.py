"""Bringing a bundled game up to the files of the installed release."""
