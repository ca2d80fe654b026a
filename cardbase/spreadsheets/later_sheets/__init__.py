"""What a later sheet means for a game that exists: its new, renamed and rival columns and tabs."""
