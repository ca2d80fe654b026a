"""Reading the dates that people type."""

from datetime import date

from rules import InputError, Problem


def read_date(text: str | None) -> date | None:
    try:
        return date.fromisoformat(text) if text else None
    except ValueError:
        raise InputError(Problem("bad_date", {"name": text})) from None
