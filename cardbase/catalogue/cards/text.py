"""A card's text, split at the keywords that its face prints in bold."""

from dataclasses import dataclass

from cardbase.printing.text.keywords import bold_pattern
from rules import Card, Game, Term, fold


@dataclass(frozen=True)
class Span:
    text: str
    keyword: Term | None


def text_lines(game: Game, card: Card) -> list[list[Span]]:
    keywords = game.terms["keyword"]
    pattern = bold_pattern(keywords)

    def named(text: str) -> Term | None:
        # The pattern ignores case even where the game's list of keywords does not.
        in_any_case = (term for term in keywords if fold(text) in map(fold, term.spellings))
        return keywords.find(text) or next(in_any_case, None)

    def spans(line: str) -> list[Span]:
        parts = pattern.split(line) if pattern else [line]
        return [Span(part, named(part) if n % 2 else None) for n, part in enumerate(parts) if part]

    return [spans(line) for line in str(card.values.get("text", "")).splitlines() if line.strip()]


def explained_keywords(game: Game, card: Card, lines: list[list[Span]]) -> list[Term]:
    """Those that the card mentions or has, and whose meaning the game gives."""
    found = [span.keyword for line in lines for span in line]
    found += map(game.terms["keyword"].find, card.terms("keyword"))
    return list({term.name: term for term in found if term and term.description}.values())
