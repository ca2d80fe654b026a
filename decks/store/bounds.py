"""The limits on a change that can be checked without its deck, and so before any lock."""

from collections.abc import Iterable, Sequence

from django.conf import settings

from decks.store.steps import BackStep, KeepLine, Step
from rules import InputError, Problem

_BYTES_AROUND_A_SUGGESTION = 4  # Its quotes and its comma: an empty one takes room too.


def check_steps(steps: Sequence[Step]) -> None:
    limits = settings.LIMITS
    if len(steps) > limits.change_steps:
        raise InputError(Problem("deck_too_many_steps", {"limit": limits.change_steps}))
    if len(steps) > 1 and any(isinstance(step, BackStep) for step in steps):
        raise InputError(Problem("deck_step_alone"))
    lines = [step for step in steps if isinstance(step, KeepLine)]
    if len(lines) > limits.decklist_lines:
        raise InputError(Problem("deck_too_many_lines", {"limit": limits.decklist_lines}))
    for line in lines:
        _check_line(line)
    if sum(line_size(line.text, line.suggestions) for line in lines) > limits.decklist_bytes:
        raise InputError(Problem("deck_too_much_text", {"limit": limits.decklist_bytes}))


def line_size(text: str, suggestions: Iterable[str]) -> int:
    """The bytes that an unknown line counts for."""
    sizes = (len(each.encode()) + _BYTES_AROUND_A_SUGGESTION for each in suggestions)
    return len(text.encode()) + sum(sizes)


def _check_line(step: KeepLine) -> None:
    length, most = settings.LIMITS.kept_line_length, settings.LIMITS.kept_line_suggestions
    if len(step.text) > length:
        raise InputError(Problem("deck_line_too_long", {"line": step.line, "limit": length}))
    if len(step.suggestions) > most or any(len(each) > length for each in step.suggestions):
        values = {"line": step.line, "limit": most, "length": length}
        raise InputError(Problem("deck_line_suggestions", values))
