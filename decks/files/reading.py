"""A file as a deck. Its content tells its form, since pasted text has no file name."""

import re
from collections.abc import Callable
from dataclasses import replace
from datetime import date

from django.utils import timezone

import rules
from cardbase.core.files.decoding import decode
from decks.files.json_form import is_json, read_json
from decks.files.resolving import resolve
from decks.files.rows import Listing
from decks.models import NOTES_LENGTH

_CODE_FENCE = re.compile(r"^ *```\w* *$", re.MULTILINE)  # Around a list that came from a chat.
_OUTER_FENCES = re.compile(r"\A\s*+```\w* *$|^ *+```\s*+\Z", re.MULTILINE)


def read_deck_file(
    pool: rules.CardPool,
    data: bytes,
    *,
    suggest: bool = True,
    format: str = "",
    on: date | None = None,
) -> tuple[rules.Deck, list[rules.Problem]]:
    """The deck in a file, and notices about how the file was read.

    `format` is the one that it will be checked in, where that is not for the list to say, and
    `on` the day.
    """
    if len(data) > (limit := pool.limits.decklist_bytes):
        raise rules.InputError(rules.Problem("decklist_too_large", {"limit": limit}))
    text, notices = decode(data)
    # A fence further in may belong to the deck's notes.
    inner = _OUTER_FENCES.sub("", text) if "```" in text else text
    if read := _reader_of(pool, inner):
        deck = resolve(pool, read(pool, inner), suggest=suggest)
    else:
        text, on = _CODE_FENCE.sub("", text), on or timezone.localdate()
        deck = rules.read_decklist(pool, text, suggest=suggest, format=format, on=on)
    notices = [*notices, *deck.notices]
    if len(deck.notes) > NOTES_LENGTH:
        notices.append(rules.Problem("list_notes_cut", {"limit": NOTES_LENGTH}))
    return replace(deck, notes=deck.notes[:NOTES_LENGTH], notices=tuple(notices)), notices


def is_text_list(pool: rules.CardPool, text: str) -> bool:
    """Whether this is read line by line, so that more lines can be added to it."""
    return _reader_of(pool, text) is None


def _reader_of(pool: rules.CardPool, text: str) -> Callable[[rules.CardPool, str], Listing] | None:
    # These are slow to load, and most prints read no file.
    from decks.files.csv_form import is_csv, read_csv
    from decks.files.xml_forms import is_xml, read_xml

    if is_xml(text):
        return read_xml
    if is_json(text):
        return read_json
    return read_csv if is_csv(pool, text) else None
