"""What a designer wants to know about a set of cards, or about a change to it."""
