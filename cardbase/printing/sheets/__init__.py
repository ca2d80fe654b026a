"""Cards on sheets of paper."""
