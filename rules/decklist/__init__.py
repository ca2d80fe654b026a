"""Decklists as text: `lines` reads one card line, `reader` a whole list, `writer` writes one."""
