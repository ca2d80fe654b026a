"""Turning bytes into text, as editors and spreadsheets save it."""

import re

from rules import InputError, Problem

# Those that a page offers when a guess is wrong.
USUAL_ENCODINGS = (
    *("UTF-8", "UTF-16", "Windows-1252", "Windows-1250", "Windows-1251", "MacRoman"),
    *("CP850", "Shift_JIS", "CP949", "GB18030", "Big5"),
)
_ENCODINGS = {"utf_8": "UTF-8", "utf_16": "UTF-16", "utf_32": "UTF-32", "cp1252": "Windows-1252"}
_NEVER_IN_TEXT = re.compile("[\x00-\x08\ud800-\udfff]")
_NEVER_FIRST = ("%PDF-", "ÿþ", "þÿ", "ï»¿")  # A PDF, or the byte order mark of a damaged file.


def decode(data: bytes, encoding: str | None = None) -> tuple[str, list[Problem]]:
    """Give the text, with `\\n` for every line ending, and a notice if its encoding was a guess."""
    name = encoding or _encoding_of(data)
    try:
        text = data.decode(name)
    except LookupError:
        raise InputError(Problem("unknown_encoding", {"name": name})) from None
    except UnicodeError as error:
        line = data.count(b"\n", 0, getattr(error, "start", 0)) + 1
        if b"\0" in data and not encoding:
            raise InputError(Problem("not_text")) from None
        raise InputError(Problem("bad_encoding", {"name": name}, line=line)) from None
    if text.startswith(_NEVER_FIRST) or _NEVER_IN_TEXT.search(text):
        raise InputError(Problem("not_text"))
    guessed = not encoding and not name.startswith("UTF")
    notices = [Problem("guessed_encoding", {"name": name})] if guessed else []
    return text.lstrip("\ufeff").replace("\r\n", "\n").replace("\r", "\n"), notices


def _encoding_of(data: bytes) -> str:
    from charset_normalizer import from_bytes  # Slow to load, for commands that read no text.

    # With a longer sample, the library takes sound UTF-8 that has a "−" in it for Windows-1252.
    found = from_bytes(
        data,
        steps=1,
        chunk_size=1,
        threshold=10,
        cp_isolation=list(_ENCODINGS),
        preemptive_behaviour=False,
    ).best()
    return _ENCODINGS[found.encoding if found else "utf_8"]
