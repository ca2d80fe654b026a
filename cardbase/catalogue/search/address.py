"""The state of the search page, all of which its address holds."""

from dataclasses import dataclass
from functools import lru_cache, partial
from urllib.parse import quote

from django.http import QueryDict
from django.utils.translation import gettext_lazy

from rules import Game
from rules.query.nodes import Order

VIEWS = {
    "": gettext_lazy("Faces"),
    "table": gettext_lazy("Table"),
    "text": gettext_lazy("Full text"),
}


@dataclass(frozen=True)
class SearchAddress:
    path: str
    q: str = ""
    sort: str = ""  # A field's name, after a dash for the highest first.
    view: str = ""

    @classmethod
    def read(cls, game: Game, path: str, given: QueryDict) -> "SearchAddress":
        """An unknown sort or view gives way to the usual one, so that old links keep working."""
        sort, view = given.get("sort", ""), given.get("view", "")
        known_sort = sort.removeprefix("-") in game.fields
        return cls(
            path, given.get("q", ""), sort if known_sort else "", view if view in VIEWS else ""
        )

    @property
    def order(self) -> tuple[Order, ...]:
        return (Order(self.sort.removeprefix("-"), self.sort[0] == "-"),) if self.sort else ()

    def url(self, **changes: str) -> str:
        """The first page of this search, with these changes."""
        parts = {"q": self.q, "sort": self.sort, "view": self.view, **changes}
        query = "&".join([f"{name}={in_a_link(v)}" for name, v in parts.items() if v])
        return f"{self.path}?{query}" if query else self.path

    def around(self, q: str) -> tuple[str, str]:
        """The two halves of `url(q=q)`, between which the query may go on."""
        others = {"sort": self.sort, "view": self.view}
        after = "".join([f"&{name}={in_a_link(v)}" for name, v in others.items() if v])
        return f"{self.path}?q={in_a_link(q)}", after


def in_a_link(text: str) -> str:
    """Word by word, since a page's hundred links repeat the same words."""
    return "+".join(map(_quoted, text.split(" ")))


_quoted = lru_cache(maxsize=2_000)(partial(quote, safe=":,"))
