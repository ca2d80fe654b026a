"""Which card, and which printing of it, each row of a sheet is."""
