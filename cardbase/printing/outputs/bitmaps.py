"""Draws many fronts and backs as bitmaps, for the outputs that are not PDF."""

import zipfile
from collections import Counter
from collections.abc import Iterator, Sequence
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import TYPE_CHECKING

from cardbase.printing import CardCopy
from cardbase.printing.drawing.steps import Rect
from cardbase.printing.faces.styles import FaceStyle
from cardbase.printing.press import Press
from cardbase.printing.sheets.pages import PrintReport
from rules import Problem

if TYPE_CHECKING:
    from PIL.Image import Image

_BATCH = 100  # A PDF is built in memory, with all of its art.


class Bitmaps:
    """Finds and draws the different fronts and backs among some copies."""

    def __init__(self, press: Press, copies: Sequence[CardCopy], style: FaceStyle) -> None:
        self.press = press
        self.style = style
        keys = [press.fingerprint(*item) for item in copies]
        items = dict(zip(keys, copies, strict=True))
        self.fronts = list(items.values())
        self.copies = list(Counter(keys).values())
        self._problems: list[Problem] = []

    def backs(self) -> tuple[list[CardCopy], list[int]]:
        """Return a card for each different back, and the place of each front's back among them."""
        keys = [self.press.behind_key(*item) for item in self.fronts]
        cards = dict(zip(keys, self.fronts, strict=True))
        places = {key: place for place, key in enumerate(cards)}
        return list(cards.values()), [places[key] for key in keys]

    def draw(
        self, items: Sequence[CardCopy], size: tuple[int, int], *, backs: bool = False
    ) -> "Iterator[Image]":
        from cardbase.printing.drawing.raster import rasterise_all

        with TemporaryDirectory() as folder:
            path = Path(folder) / "cards.pdf"
            for start in range(0, len(items), _BATCH):
                batch = items[start : start + _BATCH]
                self._write(path, batch, backs)
                yield from rasterise_all(path, size, len(batch))

    def report(self, files: int) -> PrintReport:
        problems = {repr(problem): problem for problem in self._problems}
        return PrintReport(files, sum(self.copies), tuple(problems.values()))

    def _write(self, path: Path, items: Sequence[CardCopy], backs: bool) -> None:
        from cardbase.printing.drawing.pdf import Document

        style, whole = self.style, self.style.bounds
        with path.open("wb") as out:
            document = Document(out, whole.width, whole.height, "", for_pixels=True)
            for item in items:
                face = (self.press.behind if backs else self.press.face)(*item, style)
                self._problems += face.problems
                place = Rect(style.bleed, style.bleed, style.width, style.height)
                document.add_page([(document.store(face.steps, whole), place)])
            document.save()


def save_jpeg(archive: zipfile.ZipFile, name: str, image: "Image") -> None:
    with archive.open(name, "w") as file:
        image.save(file, "JPEG", quality=92, subsampling=0)


def save_steps(archive: zipfile.ZipFile, steps: Sequence[str]) -> None:
    """Add a text that says, step by step, how to use the zip."""
    text = "\n\n".join(f"{number}. {step}" for number, step in enumerate(steps, 1)) + "\n"
    archive.writestr("README.txt", text.replace("\n", "\r\n").encode("utf-8-sig"))
