"""Where in a TOML text a problem's key is written. tomllib keeps no positions."""

import re
from collections import Counter
from collections.abc import Iterator

from rules import Problem

_PART = r"""(?:[\w-]+|"[^"]*"|'[^']*')"""
_KEY = rf"{_PART}(?:\s*\.\s*{_PART})*"
_HEADER = re.compile(rf"\s*\[\[?\s*({_KEY})\s*\]\]?\s*(?:#.*)?$")
_ASSIGNMENT = re.compile(rf"\s*({_KEY})\s*=")


def with_line(text: str, problem: Problem, *, numbered: bool = False) -> Problem:
    """The problem, with the line of its key or else of the nearest table around it.

    With `numbered`, keys count the tables of a list, as `box.3.fill` does.
    """
    lines = text.split("\n")
    if problem.code == "bad_toml" and problem.line is None:
        return problem.at(line=len(text.rstrip().split("\n")))
    if problem.line is not None or not problem.key:
        return problem
    wanted = [part for part in re.split(r"[.\[\]]+", problem.key) if part]
    keys = list(_keys(lines, numbered))
    around = [(len(path), -line) for line, path in keys if path == wanted[: len(path)]]
    inside = [(len(wanted), -line) for line, path in keys if path[: len(wanted)] == wanted]
    if not around and not inside:
        return problem
    depth, negated = max(around + inside)
    start = -negated
    # A list may run over many lines, of which one names the culprit.
    end = next((line for line, _path in keys if line > start), len(lines) + 1)
    clues = filter(None, (str(problem.values.get("name", "")), *wanted[depth : depth + 1]))
    found = (n for clue in clues for n in range(start, end) if clue in lines[n - 1])
    return problem.at(line=next(found, start))


def key_lines(text: str) -> dict[str, int]:
    """The line of each table and key, by names such as `box.3` and `box.3.x`."""
    return {".".join(path): line for line, path in _keys(text.split("\n"), numbered=True)}


def _keys(lines: list[str], numbered: bool) -> Iterator[tuple[int, list[str]]]:
    table: list[str] = []
    seen: Counter[tuple[str, ...]] = Counter()
    in_string = False
    for number, line in enumerate(lines, start=1):
        if not in_string and (header := _HEADER.match(line)):
            table = _parts(header[1])
            if numbered and line.lstrip().startswith("[["):
                seen[tuple(table)] += 1
                table.append(str(seen[tuple(table)]))
            yield number, table
        elif not in_string and (assignment := _ASSIGNMENT.match(line)):
            yield number, table + _parts(assignment[1])
        in_string ^= (line.count('"""') + line.count("'''")) % 2 == 1


def _parts(key: str) -> list[str]:
    return [part.strip("\"'") for part in re.findall(_PART, key)]
