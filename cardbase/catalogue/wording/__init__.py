"""Sentences, in the reader's language, for what `rules` reports as codes and values."""
