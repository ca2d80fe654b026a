"""What the catalogue's pages show of the reader's collection."""

from collections.abc import Iterable
from typing import Any

from django import template
from django.http import HttpRequest

from cardbase.catalogue.models import Game
from cardbase.catalogue.search.address import SearchAddress
from cardbase.catalogue.search.query_editing import QueryEditor
from cardbase.catalogue.snapshots import Snapshot, snapshot_of
from decks.collections.reading import holdings_of
from rules import Card, Query
from rules.query.conditions import owned_flag
from rules.query.holdings import Holdings
from rules.query.nodes import Owned

register = template.Library()


@register.simple_tag
def holdings(request: HttpRequest, game: Game) -> Holdings:
    return holdings_of(request, game)


@register.filter
def copies_of(owned: Holdings, card: Card) -> int:
    return owned.counts.get(card.id, 0)


@register.simple_tag
def listed_counts(owned: Holdings, listed: Iterable[Any]) -> list[tuple[int, str, int]]:
    return [(each.card.id, each.name, owned.counts.get(each.card.id, 0)) for each in listed]


@register.simple_tag
def only_mine(snapshot: Snapshot, address: SearchAddress) -> tuple[bool, str]:
    """Whether a search keeps to the reader's cards, and the address that switches that."""
    editor, condition = QueryEditor(snapshot.pool, address.q), owned_flag(snapshot.game)
    return editor.is_on(condition), address.url(q=editor.toggled(condition))


@register.filter
def in_edition(counts: dict[Any, int], name: str) -> int:
    return counts.get(name, 0)


@register.simple_tag
def owned_in_editions(request: HttpRequest, game: Game) -> dict[Any, int]:
    """How many different cards of each edition. A page asks once for each of its editions."""
    if "owned_in_editions" not in (kept := vars(request)):
        owned = snapshot_of(game).pool.search(Query(Owned()), holdings=holdings_of(request, game))
        kept["owned_in_editions"] = owned.counts("edition")
    return dict(kept["owned_in_editions"])
