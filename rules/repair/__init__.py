"""The fewest changes that make a deck legal, as an integer program.

`linear` and `solver` know nothing of cards. `task` is the question, `counts` has a
variable for each card that may change,
`facts` and `demands` say in those variables what the checker would find, `candidates` keeps the
program small, `taste` chooses among equal answers, and `search` drives them.
"""
