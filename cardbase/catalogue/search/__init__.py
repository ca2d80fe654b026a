"""The search page: its address, results and facets."""
