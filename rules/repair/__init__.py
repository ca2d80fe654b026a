"""The fewest changes that make a deck legal, as an integer program.

`linear` and `solver` know nothing of cards. `task` is the question, and `counts` has a variable for
each card that may change. `facts`, `measures` and `constraints` say in those variables what the
checker would find. `foresight` and `candidates` keep the program small, `preferences` and `wishes`
choose among equal answers, and `search` drives them.
"""
