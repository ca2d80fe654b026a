"""Rows that were pasted or dragged to the far edge of a tab, and so repeat a few cells."""

from collections.abc import Iterator, Sequence

from rules import Problem

_FAR = 200  # Columns. No table of cards is as wide.


def cut_runaway_rows(rows: Sequence[tuple[int, list[str]]]) -> Iterator[Problem]:
    """Cut each where the other rows end, and say so."""
    runaways = {line: cells for line, cells in rows if cells[_FAR:] and any(cells[_FAR:])}
    if not runaways or 2 * len(runaways) >= len(rows):
        return
    others = (cells[:_FAR] for line, cells in rows if line not in runaways)
    width = max(at for cells in others for at, cell in enumerate(cells, start=1) if cell)
    tails = {line: [*filter(None, cells[width:])] for line, cells in runaways.items()}
    if all(len(set(tail)) <= width < len(tail) / 2 for tail in tails.values()):
        for _, cells in rows:
            del cells[width:]
        for line, tail in tails.items():
            yield Problem("row_runs_on", {"count": len(tail), "name": tail[0][:60]}, line=line)
