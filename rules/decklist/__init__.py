"""Decklists as text.

`marks` cuts a line into count, name and marks, and `lines` finds its card. `kinds` tells cards from
headings and comments, `placing` gives each card its zone, and `reader` and `writer`
take a whole list.
"""
