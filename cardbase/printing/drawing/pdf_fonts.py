"""Numbers the characters that a PDF shows, and embeds the parts of fonts that hold them."""

from collections import defaultdict
from collections.abc import Iterator
from itertools import groupby
from operator import itemgetter

from cardbase.printing.drawing.pdf_objects import PdfObjects, in_utf16
from cardbase.printing.text.typefaces import font_subset

# A font's first subset has Windows's western codes. Later ones have the rest, in order of use.
_WESTERN = {bytes([n]).decode("cp1252", "ignore"): n for n in range(32, 256)}
del _WESTERN[""]
_CODES = range(33, 256)  # Readers take 0 for a missing character, and 32 for a space.
_MOST_IN_A_LIST = 100
_TEXT_MAP = """/CIDInit /ProcSet findresource begin 12 dict begin begincmap
/CIDSystemInfo <</Registry (Adobe) /Ordering (UCS) /Supplement 0>> def
/CMapName /Adobe-Identity-UCS def /CMapType 2 def
1 begincodespacerange <00> <FF> endcodespacerange
{}endcmap CMapName currentdict /CMap defineresource pop end end"""


class PdfFonts:
    """`for_pixels` takes every western character, as that subset is made once for all faces."""

    def __init__(self, objects: PdfObjects, for_pixels: bool) -> None:
        self._objects, self._for_pixels = objects, for_pixels
        self.reference = objects.reserve()
        self._western: defaultdict[str, set[str]] = defaultdict(set)
        self._others: defaultdict[str, dict[str, int]] = defaultdict(dict)

    def encode(self, text: str, font: str) -> list[tuple[str, bytes]]:
        """Split text by the font's subsets, into each subset's name and its character codes."""
        text = text.replace("\xa0", " ")
        if text.isascii() or max(text) <= "\xff":  # These keep their numbers.
            self._western[font].update(text)
            return [(f"/{font}+0", text.encode("latin-1"))]
        places = [self._place(character, font) for character in text]
        runs = groupby(places, key=itemgetter(0))
        return [(f"/{font}+{subset}", bytes(map(itemgetter(1), run))) for subset, run in runs]

    def _place(self, character: str, font: str) -> tuple[int, int]:
        if character in _WESTERN:
            self._western[font].add(character)
            return 0, _WESTERN[character]
        others = self._others[font]
        return _place_of(others.setdefault(character, len(others)))

    def write(self) -> None:
        listed = "".join(f"/{f}+{n} {self._embed(f, n, codes)}" for f, n, codes in self._subsets())
        self._objects.dictionary(listed, self.reference)

    def _subsets(self) -> Iterator[tuple[str, int, dict[int, str]]]:
        for font, used in self._western.items():
            yield font, 0, {n: c for c, n in _WESTERN.items() if self._for_pixels or c in used}
        for font, others in self._others.items():
            subsets = defaultdict[int, dict[int, str]](dict)
            for character, number in others.items():
                subset, code = _place_of(number)
                subsets[subset][code] = character
            yield from ((font, *each) for each in subsets.items())

    def _embed(self, font: str, number: int, codes: dict[int, str]) -> str:
        last, objects = max(codes, default=0), self._objects
        subset = font_subset(font, "".join([codes.get(n, "\0") for n in range(last + 1)]))
        # Six capitals and a plus mark a name as that of a subset.
        tag = "".join(chr(ord("A") + int(digit)) for digit in f"{number:06}")
        name = f"/{tag}+{subset.name}"
        program = objects.stream(f"/Length1 {len(subset.program)}", subset.program)
        descriptor = objects.dictionary(
            f"/Type /FontDescriptor /FontName {name} {subset.metrics} /FontFile2 {program}"
        )
        text_map = "" if self._for_pixels else f" /ToUnicode {objects.stream('', _text_map(codes))}"
        return objects.dictionary(
            f"/Type /Font /Subtype /TrueType /BaseFont {name} /FirstChar 0 /LastChar {last}"
            f" /Widths [{subset.widths}] /FontDescriptor {descriptor}{text_map}"
        )


def _place_of(number: int) -> tuple[int, int]:
    """The subset and the code of a font's character that is not western."""
    subset, place = divmod(number, len(_CODES))
    return subset + 1, _CODES[place]


def _text_map(codes: dict[int, str]) -> bytes:
    """Lets readers search and copy the text."""
    pairs = [f"<{code:02x}> <{in_utf16(character)}>\n" for code, character in codes.items()]
    lists = (pairs[at : at + _MOST_IN_A_LIST] for at in range(0, len(pairs), _MOST_IN_A_LIST))
    mapped = "".join(f"{len(each)} beginbfchar\n{''.join(each)}endbfchar\n" for each in lists)
    return _TEXT_MAP.format(mapped).encode()
