"""One reader for each form of file. Each gives grids of text, and knows nothing of cards."""
