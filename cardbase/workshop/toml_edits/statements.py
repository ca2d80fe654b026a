"""A sound TOML text as headers and assignments, each with the comment above it.

tomlkit files that comment under the table before, so it would stay behind on a move.
"""

import re
import tomllib
from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass
from functools import lru_cache
from typing import Literal

from cardbase.workshop.toml_edits.edits import Path

_STRING = r'''"""(?:\\.|[^\\])*?"{3,5}|\'\'\'.*?'{3,5}|"(?:\\.|[^"\\])*"|'[^']*\''''
_TOKEN = re.compile(rf"{_STRING}|#[^\n]*|[\[\]{{}}\n]", re.DOTALL)
_PART = r"""(?:[\w-]+|"(?:\\.|[^"\\])*"|'[^']*')"""
KEY = re.compile(rf"{_PART}(?:[ \t]*\.[ \t]*{_PART})*")


@dataclass
class Statement:
    kind: Literal["header", "assignment", "remark"]
    text: str
    above: str = ""
    path: Path = ()  # From the top of the file, with the index of each `[[table]]`.
    keys: tuple[str, ...] = ()  # As it is written.

    def is_under(self, path: Path) -> bool:
        return self.kind != "remark" and self.path[: len(path)] == path


def split(text: str) -> list[Statement]:
    statements: list[Statement] = []
    counts: Counter[Path] = Counter()
    table: Path = ()
    above = ""
    for line in _logical_lines(text):
        start = line.lstrip()
        if not start and above.strip():
            statements.append(Statement("remark", above))  # A blank line sets it apart.
            above = ""
        if not start or start[0] == "#":
            above += line
            continue
        keys = _keys(KEY.search(line)[0])  # type: ignore[index]
        if start[0] == "[":
            table = _table_path(keys, counts, is_item=start.startswith("[["))
            statements.append(Statement("header", line, above, table, keys))
        else:
            if not statements:
                statements.append(Statement("remark", above))  # It is about the whole file.
                above = ""
            statements.append(Statement("assignment", line, above, table + keys, keys))
        above = ""
    return [*statements, Statement("remark", above)]


def join(statements: list[Statement]) -> str:
    return "".join(each.above + each.text for each in statements)


def comments_in(text: str) -> list[str]:
    return [token for token in _TOKEN.findall(text) if token[0] == "#"]


def _logical_lines(text: str) -> Iterator[str]:
    """Lines, where a list or a string that runs over several counts as one."""
    depth = start = 0
    for token in _TOKEN.finditer(text):
        depth += (token[0] in "[{") - (token[0] in "]}")
        if token[0] == "\n" and not depth:
            yield text[start : token.end()]
            start = token.end()
    if text[start:]:
        yield text[start:] + "\n"


@lru_cache(maxsize=2_000)
def _keys(written: str) -> tuple[str, ...]:
    keys, table = [], tomllib.loads(f"{written} = 0")
    while table:
        [(key, table)] = table.items()
        keys.append(key)
    return tuple(keys)


def _table_path(keys: tuple[str, ...], counts: Counter[Path], *, is_item: bool) -> Path:
    path: Path = ()
    for number, key in enumerate(keys, 1):
        path += (key,)
        counts[path] += is_item and number == len(keys)
        if counts[path]:
            path += (counts[path] - 1,)
    return path
