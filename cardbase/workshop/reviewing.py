"""What the editors that go from a draft through a review to saving have in common."""

from difflib import unified_diff


class ChangedMeanwhileError(Exception):
    """What a draft would replace is no longer what its author reviewed."""


def changed_lines(before: str, after: str) -> list[tuple[str, str]]:
    """The lines that differ and a few around them, each after +, -, a space, or @ for a gap."""
    lines = list(unified_diff(before.strip().splitlines(), after.strip().splitlines(), n=2))
    return [(line[0], line[1:]) for line in lines[3:]]  # The first three are headers.
