"""The deck that a page of odds or a sample hand is about: a stored one, or an example."""

from dataclasses import dataclass
from datetime import date
from typing import Any

from django.http import Http404, HttpRequest
from django.urls import reverse

import rules
from cardbase.catalogue.models import Game
from cardbase.catalogue.snapshots import Snapshot, snapshot_of
from decks.access import get_readable_deck
from decks.display.examples import find_example
from decks.odds.wording import describe_setup
from decks.store.checking import contents_of


@dataclass(frozen=True)
class DealtDeck:
    game: Game
    snapshot: Snapshot
    name: str
    contents: rules.Deck
    on: date | None
    url: str
    odds_url: str
    hand_url: str

    def context(self) -> dict[str, Any]:
        setup = describe_setup(self.snapshot.pool, self.contents)
        return {"game": self.game, "snapshot": self.snapshot, "subject": self, "setup": setup}


def find_dealt(
    request: HttpRequest, public_id: str = "", slug: str = "", example: str = ""
) -> DealtDeck:
    if public_id:
        deck = get_readable_deck(request, public_id)
        game, snapshot, name, on = deck.game, snapshot_of(deck.game), deck.name, deck.as_of
        contents = contents_of(deck, snapshot.pool)
        urls = [reverse(f"decks:{page}", args=[public_id]) for page in ("builder", "odds", "hand")]
    else:
        game, snapshot, found = find_example(request, slug, example)
        name, contents, on = found.name, found.deck, None
        pages = ("example", "example_odds", "example_hand")
        urls = [reverse(f"decks:{page}", args=[slug, example]) for page in pages]
    if snapshot.game.setup is None:
        raise Http404
    return DealtDeck(game, snapshot, name, contents, on, *urls)
