"""Finds the cards of an order. All of a print's reading of the database happens here."""

from collections import Counter
from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from dataclasses import dataclass, field, replace
from datetime import datetime
from itertools import chain

from django.db.models import QuerySet

import rules
from cardbase.catalogue.models import Game
from cardbase.catalogue.reference.editions import checklist
from cardbase.catalogue.search.listing import with_shown_printings
from cardbase.catalogue.snapshots import Snapshot, snapshot_of
from cardbase.catalogue.wording.prose import own_prose
from cardbase.printing import CardCopy, Stack
from cardbase.printing.faces.reference_cards import reference_cards
from decks.models import Deck
from decks.printing.copies import box_faces, check_limit, deck_faces
from decks.printing.history import WHOLE_GAME, PrintHistory, not_yet_printed, printed_last
from decks.printing.linked import missing_tokens, once_for_both_sides, with_reverses_beside
from decks.printing.options import CALIBRATION, COCKATRICE, TABLETOP, Order
from decks.store.checking import contents_of
from rules import InputError, Problem
from rules.folding import suggest
from rules.query.holdings import Holdings

# From a deck's name in an order to its subject in the records, and its cards.
DeckFinder = Callable[[str], tuple[str, rules.Deck]]


@dataclass(frozen=True)
class Part:
    """The cards of one deck, or all the others. Each has a record of its own."""

    subject: str
    name: str
    wanted: list[CardCopy]
    copies: list[CardCopy]  # Those that are left once only what changed is kept.
    last_printed: datetime | None = None


@dataclass(frozen=True)
class Selection:
    order: Order
    game: Game
    snapshot: Snapshot
    name: str
    parts: list[Part]
    copies: list[CardCopy]
    unknown: list[tuple[str, rules.UnknownLine]]  # Each with the name of its list.
    notices: list[Problem]
    groups: Sequence[Stack] = ()  # For Tabletop Simulator: each zone's cards, and the tokens.
    deck_files: Mapping[str, str] = field(default_factory=dict)  # For Cockatrice, by stem.

    def require_cards(self) -> None:
        if not self.copies and self.order.form != CALIBRATION:
            why = Problem("nothing_lacking") if self.order.lacking else Problem("nothing_changed")
            raise InputError(why if self.unchanged else Problem("nothing_to_print"))

    @property
    def unchanged(self) -> bool:
        return not self.copies and any(part.wanted for part in self.parts)


def deck_finder(game: Game, readable: QuerySet[Deck]) -> DeckFinder:
    """Finds an example by its slug, and a stored deck by its id."""
    snapshot = snapshot_of(game)

    def find(name: str) -> tuple[str, rules.Deck]:
        if example := snapshot.examples.get(name):
            return f"example:{name}", replace(example.deck, title=example.name)
        if name.isprintable() and (deck := readable.filter(game=game, public_id=name).first()):
            return f"deck:{name}", contents_of(deck, snapshot.pool)
        near = suggest(name, snapshot.examples)
        raise InputError(Problem("no_deck_to_print", {"name": name}, near, key="deck"))

    return find


def choose(
    order: Order, game: Game, find_deck: DeckFinder, history: PrintHistory, owned: Holdings
) -> Selection:
    snapshot = snapshot_of(game)
    if order.form == CALIBRATION:
        return Selection(order, game, snapshot, "calibration", [], [], [], [])
    wanted: dict[str, list[CardCopy]] = {}
    names, unknown, decks = {WHOLE_GAME: game.name}, [], []
    for name in order.decks:
        subject, deck = find_deck(name)
        names[subject] = deck.title or name
        decks.append(replace(deck, title=names[subject]))
        if subject not in wanted:
            unknown += [(names[subject], line) for line in deck.unknown_in_zones]
        wanted.setdefault(subject, []).extend(deck_faces(deck))
    with _about("cards"):
        listed, notices = _listed_cards(snapshot.pool, order.cards)
    unknown += [("", line) for line in listed.unknown_in_zones]
    links = snapshot.pool.links
    loose = once_for_both_sides(links, _game_copies(order, snapshot.pool, owned, notices))
    loose += [*deck_faces(listed), *order.copies]
    tokens = missing_tokens(links, [*chain(*wanted.values()), *loose]) if order.tokens else []
    if loose or tokens:
        wanted[WHOLE_GAME] = loose + tokens
    parts = [Part(subject, names[subject], copies, copies) for subject, copies in wanted.items()]
    parts = (
        _last_again(parts, game, history)
        if order.again
        else [_keep_changed(part, order, game, history) for part in parts]
    )
    parts = _keep_lacking(parts, owned) if order.lacking else parts
    copies = [copy for part in parts for copy in part.copies]
    if not order.has_backs:
        copies = list(with_reverses_beside(links, copies))
    if order.reference:
        copies += reference_cards(snapshot.game, own_prose(game.how_to_play))
    check_limit(len(copies))
    name = _file_name(order, game, parts if loose else parts[: len(order.decks)])
    decks += [listed] if listed.entries else []
    groups, files = [], {}
    if order.form in (TABLETOP, COCKATRICE):
        from decks.printing import online  # Slow to import, and most prints are for paper.

        if order.form == TABLETOP:
            groups = list(online.groups_of(snapshot.game, decks, tokens))
        else:
            files = online.cockatrice_decks(snapshot.pool, decks)
    return Selection(order, game, snapshot, name, parts, copies, unknown, notices, groups, files)


def _listed_cards(pool: rules.CardPool, text: str) -> tuple[rules.Deck, list[Problem]]:
    if not text:
        return rules.Deck(), []
    from decks.files.reading import read_deck_file  # Slow to import, and a box reads no list.

    return read_deck_file(pool, text.encode(errors="replace"))


def _game_copies(
    order: Order, pool: rules.CardPool, owned: Holdings, notices: list[Problem]
) -> Iterator[CardCopy]:
    if order.query is not None:
        with _about("query"):
            results = pool.search(order.query, holdings=owned)
        notices += results.notices
        yield from with_shown_printings(pool.game, results, results.query)
    if order.edition:
        yield from checklist(pool, find_edition(pool, order.edition))
    if order.box:
        # The limit is on what is printed, which may be a small part of a large box.
        yield from box_faces(
            pool, to_sift=any((order.changed, order.lacking, order.again, order.since))
        )


def find_edition(pool: rules.CardPool, name: str) -> str:
    editions = pool.index.terms("edition")
    if (edition := editions.find(name)) is None:
        near = editions.suggest(name)
        raise InputError(Problem("no_edition_to_print", {"name": name}, near, key="edition"))
    return edition.name


def _keep_lacking(parts: list[Part], owned: Holdings) -> list[Part]:
    """An owned copy serves one of the decks, and not each."""
    lacking = Counter(card.id for part in parts for card, _ in part.wanted)
    lacking.subtract({card_id: owned.counts.get(card_id, 0) for card_id in lacking})

    def is_lacking(copy: CardCopy) -> bool:
        lacking[copy[0].id] -= 1
        return lacking[copy[0].id] >= 0

    return [replace(part, copies=list(filter(is_lacking, part.copies))) for part in parts]


def _keep_changed(part: Part, order: Order, game: Game, history: PrintHistory) -> Part:
    copies, links = part.wanted, snapshot_of(game).pool.links
    record = history.last_print(game, part.subject) if order.changed else None
    if record:
        copies = not_yet_printed(links, copies, record)
    if order.since:
        newer = game.cards.filter(changed_at__date__gte=order.since)
        ids = set(newer.values_list("pk", flat=True))
        copies = [(c, p) for c, p in copies if c.id in ids or (links.reverse_of(c) or c).id in ids]
    return replace(part, copies=copies, last_printed=record.printed_at if record else None)


def _last_again(parts: list[Part], game: Game, history: PrintHistory) -> list[Part]:
    records = {r.subject: r for r in history.latest_print(game, [part.subject for part in parts])}
    again = [
        replace(part, copies=printed_last(part.wanted, records[part.subject]))
        for part in parts
        if part.subject in records
    ]
    if not any(part.copies for part in again):
        raise InputError(Problem("no_last_print"))
    return again


def _file_name(order: Order, game: Game, parts: list[Part]) -> str:
    if len(parts) == 1 and parts[0].subject != WHOLE_GAME:
        return parts[0].name
    if len(cards := {card for part in parts for card, _ in part.copies}) == 1:
        return cards.pop().name
    return f"{game.slug} {'box' if order.box else order.edition or 'cards'}"


@contextmanager
def _about(option: str) -> Iterator[None]:
    try:
        yield
    except InputError as error:
        raise error.at(key=option) from None
