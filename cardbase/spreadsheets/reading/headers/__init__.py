"""Where a grid has its header, and what each column is called."""
