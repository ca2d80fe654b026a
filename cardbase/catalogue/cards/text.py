"""A card's texts, split where their style changes and at the keywords that faces print in bold."""

from collections.abc import Iterator
from dataclasses import dataclass, replace

from cardbase.printing.text.keywords import bold_pattern
from rules import Card, Field, Game, Term, fold
from rules.markup import spans


@dataclass(frozen=True)
class Span:
    text: str
    keyword: Term | None = None
    bold: bool = False
    italic: bool = False


def styled_lines(game: Game, field: Field, text: str) -> list[list[Span]]:
    """Split a cell into its lines, and leave out the blank ones."""
    lines: list[list[Span]] = [[]]
    for span in spans(text, game.markup_of(field, text)):
        # The full stop keeps a line break at the span's end from being dropped.
        *ended, last = f"{span.text}.".splitlines()
        for part in ended:
            lines[-1].append(Span(part, None, span.bold, span.italic))
            lines.append([])
        lines[-1].append(Span(last[:-1], None, span.bold, span.italic))
    return [line for line in lines if any(span.text.strip() for span in line)]


def text_lines(game: Game, card: Card) -> list[list[Span]]:
    keywords = game.terms["keyword"]
    pattern = bold_pattern(keywords)

    def named(text: str) -> Term | None:
        # The pattern ignores case even where the game's list of keywords does not.
        in_any_case = (term for term in keywords if fold(text) in map(fold, term.spellings))
        return keywords.find(text) or next(in_any_case, None)

    def split(span: Span) -> Iterator[Span]:
        for n, part in enumerate(pattern.split(span.text) if pattern else [span.text]):
            if part:
                yield replace(span, text=part, keyword=named(part) if n % 2 else None)

    lines = styled_lines(game, game.fields["text"], str(card.values.get("text", "")))
    return [[part for span in line for part in split(span)] for line in lines]


def explained_keywords(game: Game, card: Card, lines: list[list[Span]]) -> list[Term]:
    """Those that the card mentions or has, and whose meaning the game gives."""
    found = [span.keyword for line in lines for span in line]
    found += map(game.terms["keyword"].find, card.terms("keyword"))
    return list({term.name: term for term in found if term and term.description}.values())
