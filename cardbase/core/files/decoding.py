"""Text from bytes, as editors and spreadsheets save it."""

import codecs
import re

from rules import InputError, Problem

# UTF-32 comes first, because its little-endian mark starts with that of UTF-16.
_MARKS = (
    (codecs.BOM_UTF32_LE, "utf-32"),
    (codecs.BOM_UTF32_BE, "utf-32"),
    (codecs.BOM_UTF16_LE, "utf-16"),
    (codecs.BOM_UTF16_BE, "utf-16"),
    (codecs.BOM_UTF8, "utf-8"),
)
_FALLBACK = "Windows-1252"
_NEVER_IN_TEXT = re.compile("[\x00-\x08\ud800-\udfff]")


def decode(data: bytes, encoding: str | None = None) -> tuple[str, list[Problem]]:
    """The text, with `\\n` for every line ending, and a notice if its encoding was a guess."""
    encoding = encoding or next((name for mark, name in _MARKS if data.startswith(mark)), None)
    notices = []
    if encoding:
        text = _decode_as(data, encoding)
    elif b"\0" in data or data.startswith(b"%PDF-"):
        raise InputError(Problem("not_text"))
    else:
        try:
            text = data.decode("utf-8")
        except UnicodeDecodeError:
            text = _decode_as(data, _FALLBACK)
            notices.append(Problem("guessed_encoding", {"name": _FALLBACK}))
    if _NEVER_IN_TEXT.search(text):
        raise InputError(Problem("not_text"))
    return text.lstrip("\ufeff").replace("\r\n", "\n").replace("\r", "\n"), notices


def _decode_as(data: bytes, encoding: str) -> str:
    try:
        return data.decode(encoding)
    except LookupError:
        raise InputError(Problem("unknown_encoding", {"name": encoding})) from None
    except UnicodeError as error:
        line = data.count(b"\n", 0, getattr(error, "start", 0)) + 1
        raise InputError(Problem("bad_encoding", {"name": encoding}, line=line)) from None
