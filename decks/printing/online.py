"""Arranges a print for playing online: stacks for Tabletop Simulator, and decks for Cockatrice."""

from collections import Counter, defaultdict
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace

from django.utils.translation import gettext as _

import rules
from cardbase.catalogue.snapshots import Snapshot
from cardbase.catalogue.wording.labels import zone_label
from cardbase.printing import CardCopy, Stack
from cardbase.printing.faces.reference_cards import ReferenceCard
from cardbase.printing.outputs.cockatrice import Catalogue
from cardbase.printing.press import Press
from cardbase.spreadsheets.writing.cockatrice import cockatrice_cards, printing_uuid
from cardbase.spreadsheets.writing.escaping import xml_text
from decks.files.writing import write_deck_file
from decks.printing.copies import deck_faces, download_stem


def groups_of(
    game: rules.Game, decks: Sequence[rules.Deck], tokens: Sequence[CardCopy]
) -> Iterator[Stack]:
    for deck in decks:
        for zone in game.zones.values():
            entries = tuple(entry for entry in deck.entries if entry.zone == zone.id)
            name = " · ".join(filter(None, (deck.title, zone_label(zone))))
            yield Stack(name, deck_faces(replace(deck, entries=entries)), zone.leader)
    yield Stack(_("Tokens"), tokens, face_up=True)


def stacks_of(press: Press, copies: Sequence[CardCopy], groups: Sequence[Stack]) -> list[Stack]:
    """Deal the copies to their groups, and the rest to one more. Each back has its own stack."""
    left, stacks = Counter(copies), []
    backs = {copy: press.back_key(*copy) for copy in left}
    references = [copy for copy in copies if isinstance(copy[0], ReferenceCard)]
    others = Stack(_("Reference cards"), references, face_up=True), Stack(press.game.name, copies)
    for name, wanted, face_up in (*groups, *others):
        piles: defaultdict[str, list[CardCopy]] = defaultdict(list)
        for copy in wanted:
            if left[copy] > 0:
                left[copy] -= 1
                piles["" if face_up else backs[copy]].append(copy)
        for pile in piles.values():
            title = press.back_title(*pile[0]) if len(piles) > 1 else ""
            stacks.append(Stack(" · ".join(filter(None, (name, title))), pile, face_up))
    return stacks


def cockatrice_decks(pool: rules.CardPool, decks: Sequence[rules.Deck]) -> dict[str, str]:
    files: dict[str, str] = {}
    for number, deck in enumerate(decks, 1):
        stem = download_stem(deck.title, "deck")
        text = write_deck_file(pool, deck, "cod").decode()
        files[f"{stem}.{number}" if stem in files else stem] = text
    return files


def cockatrice_catalogue(snapshot: Snapshot, decks: Mapping[str, str]) -> Catalogue:
    pool = snapshot.pool

    def name_and_id(copy: CardCopy) -> tuple[str, str]:
        card, printing = copy
        uuid = printing_uuid(pool, card, printing or next(iter(card.printings), None))
        return xml_text(pool.names.label(card)), uuid

    return Catalogue(cockatrice_cards(pool, snapshot.press.is_on_its_side), decks, name_and_id)
