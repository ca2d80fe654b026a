"""Makes cards that remind players of the rules: the order of a turn, and what the keywords mean."""

from collections.abc import Iterator
from typing import TYPE_CHECKING

from django.utils.translation import gettext as _

from cardbase.printing import CardCopy
from rules import Card, Game

if TYPE_CHECKING:
    from markdown_it.tree import SyntaxTreeNode

_CHARACTERS_PER_LINE, _LINES_PER_CARD = 44, 17

# In place of the game's own boxes. Like any layout, it adapts to the size of the cards.
REFERENCE_LAYOUT = """
format_version = 1
border = "#16141a"
box = [
  { kind = "shape", x = 3, y = 3, width = 57, height = 82, radius = 2, fill = "#f7f2e6" },
  { kind = "text", x = 4.5, y = 4.5, width = 54, height = 8, radius = 1.5, fill = "#2c3442", \
    text = "{name}", font = "serif", style = "bold", size = 11, color = "#ffffff", \
    align = "center", valign = "middle", padding = 2 },
  { kind = "text", x = 6, y = 14.5, width = 51, height = 68.5, text = "{text}", keywords = true, \
    size = 8, color = "#16141a", valign = "top" },
]
"""


class ReferenceCard(Card):
    """A card of rules, with only a title and text. It is not one of the game's cards."""


def reference_cards(game: Game, how_to_play: str) -> list[CardCopy]:
    """Make cards of each numbered list in the how-to-play, and then of the keywords."""
    meanings = [f"{t.name}: {t.description}" for t in game.terms["keyword"] if t.description]
    cards = []
    for title, lines in (*_numbered_lists(how_to_play), (_("Keywords"), meanings)):
        parts = list(_by_card(lines))
        for number, part in enumerate(parts, start=1):
            name = f"{title} {number}/{len(parts)}" if parts[1:] else title
            cards.append(ReferenceCard(0, name, {"text": "\n".join(part)}))
    return [(card, None) for card in cards]


def _numbered_lists(markdown: str) -> Iterator[tuple[str, list[str]]]:
    from markdown_it import MarkdownIt
    from markdown_it.tree import SyntaxTreeNode

    title = _("Turn order")
    for node in SyntaxTreeNode(MarkdownIt("commonmark", {"html": False}).parse(markdown)).children:
        if node.type == "heading":
            title = _plain(node)
        elif node.type == "ordered_list":
            yield title, [f"{n}. {_plain(item)}" for n, item in enumerate(node.children, start=1)]


def _plain(node: "SyntaxTreeNode") -> str:
    parts = (
        each.content if each.type in ("text", "code_inline") else " "
        for each in node.walk()
        if each.type in ("text", "code_inline", "softbreak", "hardbreak", "paragraph")
    )
    return " ".join("".join(parts).split())


def _by_card(paragraphs: list[str]) -> Iterator[list[str]]:
    """Share paragraphs about evenly among as few cards as will hold them."""
    heights = [len(paragraph) // _CHARACTERS_PER_LINE + 1 for paragraph in paragraphs]
    cards = -(-sum(heights) // _LINES_PER_CARD)
    part: list[str] = []
    used = dealt = 0
    for paragraph, height in zip(paragraphs, heights, strict=True):
        if part and used >= (dealt + 1) * sum(heights) / cards:
            yield part
            part, dealt = [], dealt + 1
        part.append(paragraph)
        used += height
    if part:
        yield part
