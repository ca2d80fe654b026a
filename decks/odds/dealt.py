"""The deck that a page of odds or a sample hand is about: a stored one, or an example."""

from dataclasses import dataclass
from datetime import date
from typing import Any

from django.http import Http404, HttpRequest
from django.urls import reverse

import rules
from cardbase.catalogue.models import Game
from cardbase.catalogue.snapshots import Snapshot, snapshot_of
from decks.access import get_readable_deck, is_own
from decks.display.examples import find_example
from decks.labels.words import CardLabels, labels_of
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
    labels: CardLabels  # Only its keeper is given any.

    def context(self) -> dict[str, Any]:
        setup = describe_setup(self.snapshot.pool, self.contents)
        return {"game": self.game, "snapshot": self.snapshot, "subject": self, "setup": setup}


def find_dealt(request: HttpRequest, **address: str) -> DealtDeck:
    if (subject := find_deck(request, **address)).snapshot.game.setup is None:
        raise Http404
    return subject


def find_deck(
    request: HttpRequest, public_id: str = "", slug: str = "", example: str = ""
) -> DealtDeck:
    labels: CardLabels = {}
    if public_id:
        deck = get_readable_deck(request, public_id)
        game, snapshot, name, on = deck.game, snapshot_of(deck.game), deck.name, deck.as_of
        contents = contents_of(deck, snapshot.pool)
        labels = labels_of(deck, snapshot.pool) if is_own(request, deck) else {}
        urls = [reverse(f"decks:{page}", args=[public_id]) for page in ("builder", "odds", "hand")]
    else:
        game, snapshot, found = find_example(request, slug, example)
        name, contents, on = found.name, found.deck, None
        pages = ("example", "example_odds", "example_hand")
        urls = [reverse(f"decks:{page}", args=[slug, example]) for page in pages]
    return DealtDeck(game, snapshot, name, contents, on, urls[0], urls[1], urls[2], labels)
