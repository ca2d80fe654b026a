"""A text's tables, for a page to edit."""

import json
from typing import Any

from cardbase.catalogue.snapshots.documents import check_document
from rules import InputError
from rules.definition.tables import parse_toml


def plain_tables(text: str) -> dict[str, Any] | None:
    """The text's tables as JSON can hold them, or None if it is not TOML."""
    try:
        check_document(text)
        written = json.dumps(parse_toml(text), default=str)
    except InputError:
        return None
    tables: dict[str, Any] = json.loads(written, parse_constant=str)
    return tables
