"""A file as a deck. Its content tells its form, since pasted text has no file name."""

import re

import rules
from cardbase.core.files.decoding import decode
from decks.files.csv_form import is_csv, read_csv
from decks.files.json_form import is_json, read_json
from decks.files.resolving import resolve
from decks.files.xml_forms import is_xml, read_xml

_CODE_FENCE = re.compile(r"^ *```\w* *$", re.MULTILINE)  # Around a list that came from a chat.


def read_deck_file(
    pool: rules.CardPool, data: bytes, *, suggest: bool = True
) -> tuple[rules.Deck, list[rules.Problem]]:
    """The deck in a file, and notices about how the file was read."""
    if len(data) > (limit := pool.limits.decklist_bytes):
        raise rules.InputError(rules.Problem("decklist_too_large", {"limit": limit}))
    text, notices = decode(data)
    text = _CODE_FENCE.sub("", text)
    if is_xml(text):
        listing = read_xml(pool, text)
    elif is_json(text):
        listing = read_json(pool, text)
    elif is_csv(pool, text):
        listing = read_csv(pool, text)
    else:
        return rules.read_decklist(pool, text, suggest=suggest), notices
    deck, more = resolve(pool, listing, suggest=suggest)
    return deck, notices + more
