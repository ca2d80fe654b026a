"""What the reference pages say about a game, worked out from its snapshot."""
