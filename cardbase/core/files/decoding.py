"""Turning bytes into text, as editors and spreadsheets save it."""

import re

from rules import InputError, Problem

# Those that a page offers when a guess is wrong.
USUAL_ENCODINGS = (
    *("UTF-8", "UTF-16", "Windows-1252", "Windows-1250", "Windows-1251", "MacRoman"),
    *("CP850", "Shift_JIS", "CP949", "GB18030", "Big5"),
)
# Those that are guessed, by codec. With Windows-1250 or 1251, a lone `é` is too often misread.
_GUESSED = {
    **dict.fromkeys(("ascii", "utf-8", "utf-8-sig"), "UTF-8"),
    "utf-16": "UTF-16",
    "utf-32": "UTF-32",
    "cp1252": "Windows-1252",
    "cp932": "CP932",
    "cp949": "CP949",
    "gb18030": "GB18030",
}
NEVER_IN_TEXT = re.compile("[\x00\ud800-\udfff]")  # No database takes these.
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
    if text.startswith(_NEVER_FIRST) or NEVER_IN_TEXT.search(text):
        raise InputError(Problem("not_text"))
    guessed = not encoding and not name.startswith("UTF")
    notices = [Problem("guessed_encoding", {"name": name})] if guessed else []
    return text.lstrip("\ufeff").replace("\r\n", "\n").replace("\r", "\n"), notices


def _encoding_of(data: bytes) -> str:
    import chardet  # Slow to load, for commands that read no text.

    found = chardet.detect(
        data,
        max_bytes=len(data) + 1,
        include_encodings=_GUESSED,
        no_match_encoding="utf-8",
        compat_names=False,
    )
    return _GUESSED[found["encoding"] or "utf-8"]
