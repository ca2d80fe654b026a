"""Reads a game's pictures and fonts, and collects what is wrong with them."""

from collections.abc import Callable
from contextlib import suppress
from copy import copy
from dataclasses import replace
from io import BytesIO

from PIL import Image

from cardbase.printing.drawing.images import read_picture
from cardbase.printing.drawing.steps import Picture, Placed
from cardbase.printing.text.scripts import NEEDS_SHAPING
from cardbase.printing.text.typefaces import register_font
from rules import InputError, Problem

_LOWEST_DPI = 150
_ICON_PIXELS = 128  # 600 dpi at 15 points.


class GameFiles:
    """Reads one game's files. Those of its layout are on every card, so each is read once."""

    def __init__(
        self,
        read_file: Callable[[str], bytes | None],
        stored_name: Callable[[str], str | None] = lambda _file: None,
    ) -> None:
        self._read_file, self._stored_name = read_file, stored_name
        self._pictures: dict[tuple[str, bool], Picture | str] = {}
        self._fonts: dict[str, str] = {}

    def reading(self, read_file: Callable[[str], bytes | None]) -> "GameFiles":
        """Read by other means, but share all that is kept."""
        other = copy(self)
        other._read_file = read_file
        return other

    def picture(self, file: str) -> Picture | str:
        """Return the picture, or the code of its problem."""
        code = "art_missing"
        if (data := self._read_file(file)) is not None:
            with suppress(InputError):
                return replace(read_picture(data), stored_name=self._stored_name(file))
            code = "art_unreadable"
        return code

    def kept_picture(self, file: str, *, as_icon: bool = False) -> Picture | str:
        if (file, as_icon) not in self._pictures:
            found = self.picture(file)
            small = _shrunk(found) if as_icon and isinstance(found, Picture) else found
            self._pictures[file, as_icon] = small
        return self._pictures[file, as_icon]

    def font(self, file: str) -> str:
        """Register a font and return its name, or nothing if it is missing or cannot be used."""
        if file not in self._fonts:
            data = self._read_file(file) or self._read_file(f"fonts/{file}")
            try:
                self._fonts[file] = register_font(data) if data else ""
            except InputError:
                self._fonts[file] = ""
        return self._fonts[file]


class Findings:
    """Collects the problems of one face or back, each once and under its name."""

    def __init__(self, name: str) -> None:
        self._name = name
        self.problems: list[Problem] = []

    def report(self, code: str, /, **values: object) -> None:
        problem = Problem(code, {"name": self._name, **values})
        if problem not in self.problems:
            self.problems.append(problem)

    def usable(self, found: Picture | str, file: str) -> Picture | None:
        if isinstance(found, Picture):
            return found
        self.report(found, file=file)
        return None

    def check_resolution(self, placed: Placed) -> Placed:
        dpi = round(placed.picture.width / placed.rect.width * 25.4)
        if dpi < _LOWEST_DPI:
            self.report("art_low_resolution", dpi=dpi, wanted=_LOWEST_DPI)
        return placed

    def check_glyphs(self, missing: str) -> None:
        for character in missing:
            if NEEDS_SHAPING.match(character):
                self.report("script_unsupported")
            else:
                self.report("missing_glyph", character=character, code=f"U+{ord(character):04X}")


def _shrunk(picture: Picture) -> Picture:
    image, out = Image.open(BytesIO(picture.data)), BytesIO()
    image.thumbnail((_ICON_PIXELS, _ICON_PIXELS))
    image.save(out, "PNG")
    return Picture(out.getvalue(), image.width, image.height, is_jpeg=False)
