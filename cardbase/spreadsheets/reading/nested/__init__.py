"""JSON and YAML: from text to values, to lists of cards, to columns."""
