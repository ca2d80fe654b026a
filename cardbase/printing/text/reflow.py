"""Joins lines that a sheet broke only because its own cards were narrow."""

import re

from rules.markup import Span

_FULL_LINE = 35  # In characters. A shorter line was ended on purpose.
_STOP = re.compile(r"[.!?:…)\]”\"。]$")


def reflowed(text: tuple[Span, ...]) -> tuple[Span, ...]:
    return tuple(span._replace(text=_joined(span.text)) for span in text)


def _joined(text: str) -> str:
    lines = text.split("\n")
    if len(set(lines)) < len(lines) and all(map(str.isalpha, lines)):
        return ", ".join(lines)  # Symbols that are spelt out, one to a line.
    runs_on = [len(line) >= _FULL_LINE and not _STOP.search(line.rstrip()) for line in lines[:-1]]
    # Only a sentence that is broken before a small letter shows that the text was wrapped.
    if not any(runs and line[:1].islower() for runs, line in zip(runs_on, lines[1:], strict=True)):
        return text
    ends = (" " if runs else "\n" for runs in runs_on)
    return lines[0] + "".join(end + line for end, line in zip(ends, lines[1:], strict=True))
