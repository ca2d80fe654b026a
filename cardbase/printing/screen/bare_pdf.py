"""Wraps one face in the least PDF that can be rasterised.

Its operators are those of a print. ReportLab would take longer to wrap them than to lay them out.
"""

from collections import defaultdict
from collections.abc import Iterable, Iterator
from itertools import accumulate, groupby
from operator import itemgetter

from reportlab.lib.rl_accel import fp_str

from cardbase.printing.drawing.forms import Forms
from cardbase.printing.drawing.steps import POINT, Rect, Step
from cardbase.printing.text.typefaces import font_subset

_HEADER = b"%PDF-1.4\n"
_FONTS = "1 0 R"
_SUBSET = 256
# Every face has these as a font's first subset, which is therefore made only once.
_WESTERN = {bytes([n]).decode("cp1252", "ignore") or chr(n): n for n in range(_SUBSET)}


def bare_pdf(steps: Iterable[Step], whole: Rect) -> bytes:
    objects = _Objects()
    return objects.with_page(Forms(objects).store(steps, whole), whole)


class _Objects:
    def __init__(self) -> None:
        self.references: dict[str, str] = {}
        self._bodies: list[list[bytes]] = [[]]  # The first will list the fonts.
        self._subsets: set[tuple[str, int]] = set()
        self._others: defaultdict[str, dict[str, int]] = defaultdict(dict)

    def add(self, entries: str, content: bytes, encoding: str = "") -> str:
        name = f"f{len(self.references)}"
        entries += f" /Filter {encoding}" if encoding else ""
        self.references[name] = self._stream(f"/Type /XObject {entries}", content)
        return name

    def resources(self, used: Iterable[str]) -> str:
        objects = "".join(f"/{name} {self.references[name]}" for name in used)
        return f"/Resources <</Font {_FONTS} /XObject <<{objects}>>>>"

    def use(self, name: str, used: dict[str, None]) -> str:
        used[name] = None
        return f"/{name} Do"

    def encode(self, text: str, font_name: str) -> Iterator[tuple[str, bytes]]:
        places = [self._place(character, font_name) for character in text.replace("\xa0", " ")]
        for subset, run in groupby(places, key=itemgetter(0)):
            self._subsets.add((font_name, subset))
            yield f"/{font_name}+{subset}", bytes(map(itemgetter(1), run))

    def _place(self, character: str, font_name: str) -> tuple[int, int]:
        """Find a character's subset, and its code in that."""
        if character in _WESTERN:
            return 0, _WESTERN[character]
        others = self._others[font_name]
        return divmod(others.setdefault(character, _SUBSET + len(others)), _SUBSET)

    def with_page(self, form: str, whole: Rect) -> bytes:
        """Finish the file, with one page that shows this form."""
        fonts = "".join(f"/{name}+{n} {self._font(name, n)}" for name, n in self._subsets)
        self._bodies[0] = [f"<<{fonts}>>".encode()]
        width, height = whole.width / POINT, whole.height / POINT
        # Rounded as in a print, or an edge that falls between two pixels could take the other.
        content = f"{fp_str(1 / POINT, 0, 0, -1 / POINT, 0, height)} cm /{form} Do"
        page = self._dictionary(
            f"/Type /Page /MediaBox [0 0 {fp_str(width, height)}] {self.resources([form])}"
            f" /Contents {self._stream('', content.encode())}"
        )
        pages = self._dictionary(f"/Type /Pages /Count 1 /Kids [{page}]")
        return self._file(self._dictionary(f"/Type /Catalog /Pages {pages}"))

    def _font(self, name: str, subset: int) -> str:
        characters = "".join([*_WESTERN, *self._others[name]])[subset * _SUBSET :][:_SUBSET]
        program, widths = font_subset(name, characters)
        return self._dictionary(
            f"/Type /Font /Subtype /TrueType /BaseFont /{name}+{subset} /FirstChar 0"
            f" /LastChar {len(characters) - 1} /Widths [{widths}]"
            f" /FontDescriptor <</Flags 4 /FontFile2 {self._stream('', program)}>>"
        )

    def _dictionary(self, entries: str, *stream: bytes) -> str:
        self._bodies.append([f"<<{entries}>>".encode(), *stream])
        return f"{len(self._bodies)} 0 R"

    def _stream(self, entries: str, content: bytes) -> str:
        entries += f" /Length {len(content)}"
        return self._dictionary(entries, b"\nstream\n", content, b"\nendstream")

    def _file(self, root: str) -> bytes:
        objects = [
            [b"%d 0 obj\n" % number, *body, b"\nendobj\n"]
            for number, body in enumerate(self._bodies, 1)
        ]
        *starts, end = accumulate((sum(map(len, each)) for each in objects), initial=len(_HEADER))
        table = "".join(f"{start:010} 00000 n \n" for start in starts)
        size = len(objects) + 1
        tail = (
            f"xref\n0 {size}\n0000000000 65535 f \n{table}"
            f"trailer <</Size {size} /Root {root}>>\nstartxref\n{end}\n%%EOF"
        )
        return b"".join([_HEADER, *(part for each in objects for part in each), tail.encode()])
