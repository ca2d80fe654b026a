"""The query language: `parser` makes `nodes`, and `index` finds the cards that match them."""
