"""Following the XML of a workbook's part, without keeping it."""

from collections.abc import Callable
from xml.parsers import expat
from zipfile import ZipFile

from rules import InputError, Problem

Attributes = dict[str, str]
_CHUNK = 1 << 20


class LocalNames(dict[str, str]):
    """Each element's name without its prefix, which programs choose freely."""

    def __missing__(self, name: str) -> str:
        return self.setdefault(name, name.rpartition(":")[2])


def follow(
    archive: ZipFile,
    part: str,
    start: Callable[[str, Attributes], None],
    end: Callable[[str], None] | None = None,
    text: Callable[[str], None] | None = None,
) -> None:
    parser = expat.ParserCreate()
    parser.buffer_text = True
    parser.StartElementHandler = start
    parser.EndElementHandler = end
    parser.CharacterDataHandler = text
    parser.EntityDeclHandler = _refuse_entity
    with archive.open(part) as stream:
        while chunk := stream.read(_CHUNK):
            parser.Parse(chunk, False)
    parser.Parse(b"", True)


def _refuse_entity(*_: object) -> None:
    raise InputError(Problem("workbook_entities"))


def cell_text(text: str) -> str:
    return (text.replace("\r\n", "\n").replace("\r", "\n") if "\r" in text else text).strip()


def longer(text: str, more: str, limit: int) -> str:
    """Add to a cell's text, unless that is far past the limit. The check of a row is exact."""
    if len(text) > 2 * limit:
        raise InputError(Problem("cell_too_long", {"limit": limit}))
    return text + more
