"""Cells that a spreadsheet shows as text, and never runs as a formula."""

import re

# Apostrophes before the sign are escaped too, or unescaping could not tell them from ours.
_FORMULA = re.compile(r"'*(?:[\t\r]|\s*[=+\-@＝＋－＠])")
_XLSX_ESCAPE = re.compile("_(?=x[0-9a-fA-F]{4}_)|[\x01-\x08\x0b\x0c\x0e-\x1f]")
_NOT_XML = re.compile("[\x00-\x08\x0b\x0c\x0e-\x1f\ud800-\udfff\ufffe\uffff]")


def escape_cell(text: str) -> str:
    return f"'{text}" if _FORMULA.match(text) else text


def unescape_cell(text: str) -> str:
    return text[1:] if text.startswith("'") and _FORMULA.match(text) else text


def xlsx_text(text: str) -> str:
    """A workbook writes a control character as `_x0008_`, and so a text that looks like one."""
    return xml_text(_XLSX_ESCAPE.sub(lambda found: f"_x{ord(found[0]):04X}_", text))


def xml_text(text: str) -> str:
    """XML has no way to write most control characters."""
    return _NOT_XML.sub("\ufffd", text)
