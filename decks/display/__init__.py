"""A deck as a page shows it."""
