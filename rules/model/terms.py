"""Terms: the types, colours, tribes, keywords, rarities and editions that cards carry."""

import re
from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass, field
from functools import cached_property

from rules.folding import fold, squash, suggest, tidy

HEX = re.compile(r"#(?:[0-9a-fA-F]{3}){1,2}")  # A colour code.


@dataclass(frozen=True)
class Term:
    name: str
    aliases: tuple[str, ...] = ()
    names: Mapping[str, str] = field(default_factory=dict)  # By language.
    description: str = ""
    hex: str = ""
    declared: bool = True  # False for a term that only an import brought.
    # Editions
    code: str = ""
    block: str = ""
    # Colours
    theme: str = ""
    strengths: str = ""
    weaknesses: str = ""
    beats: tuple[str, ...] = ()
    tribes: tuple[str, ...] = ()

    @property
    def spellings(self) -> tuple[str, ...]:
        return tuple(filter(None, (self.name, self.code, *self.aliases, *self.names.values())))


class Vocabulary:
    """The terms of one field, found by any of their spellings."""

    def __init__(
        self, terms: Iterable[Term] = (), *, closed: bool = False, case_sensitive: bool = False
    ) -> None:
        self.terms = tuple(terms)
        self.closed = closed
        self.case_sensitive = case_sensitive
        self._exact = {term.name: term for term in self.terms}
        for term in self.terms:
            for spelling in term.spellings:
                self._exact.setdefault(spelling, term)
        self._folded: dict[str, Term] = {}
        for spelling, term in self._exact.items():
            self._folded.setdefault(self.fold(spelling), term)

    def __iter__(self) -> Iterator[Term]:
        return iter(self.terms)

    def __len__(self) -> int:
        return len(self.terms)

    def fold(self, text: str) -> str:
        return fold(text, keep_case=self.case_sensitive)

    def find(self, text: str) -> Term | None:
        exact = self._exact.get(text) or self._exact.get(tidy(text))
        return exact or self._folded.get(self.fold(text))

    @cached_property
    def squashed(self) -> frozenset[str]:
        """Every spelling, without its spaces and punctuation."""
        return frozenset(filter(None, (squash(each) for term in self for each in term.spellings)))

    def suggest(self, text: str) -> str | None:
        spelling = suggest(text, self._exact)
        return self._exact[spelling].name if spelling else None
