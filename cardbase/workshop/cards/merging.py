"""Making one card of two."""

from collections.abc import Collection, Iterator, Sequence
from dataclasses import replace
from itertools import product

from django.db.models import ManyToOneRel

from cardbase.catalogue.models import BanListEntry, Game, Printing
from cardbase.catalogue.snapshots import editor_snapshot_of
from cardbase.workshop import bulk
from cardbase.workshop.cards.comparison import version_of
from cardbase.workshop.editing import Edit, editing
from rules import BanList, Card, CardPool


def other_printings(card: Card, kept: Card) -> list[int]:
    """Give the ids of the card's printings that would not double one of the card that stays."""
    doubled = {"", *(each.edition for each in kept.printings)} if kept.printings else set()
    return [each.id for each in card.printings if each.edition not in doubled]


def new_aliases(card: Card, kept: Card) -> list[str]:
    names = dict.fromkeys((card.name, *card.aliases))
    return [name for name in names if name not in (kept.name, *kept.aliases)]


def limits_after(pool: CardPool, card: Card, kept: Card) -> Iterator[tuple[BanList, int]]:
    """Give each ban list that limits either card, with the limit that the one card will have."""
    for banlist in pool.banlists:
        limits = banlist.limits.items()
        if found := [most for name, most in limits if {card, kept} & set(pool.names.find(name))]:
            yield banlist, min(found)


def merge_cards(
    game: Game, card_id: int, into_id: int, version: str, moving: Collection[str] | None = None
) -> bool:
    """Merge them, unless either has changed since `version` was taken of the two.

    The printings whose ids are in `moving` move over, by default those of other editions, and the
    rest go. The merged card's row stays, to lead its address, its decks and its row in a sheet to
    the other.
    """
    editor_snapshot_of(game)  # Read before the lock, which then has only to catch up.
    with editing(game) as edit:
        pool = edit.read_pool()
        card, kept = pool.by_id.get(card_id), pool.by_id.get(into_id)
        if not card or not kept or card is kept or version != version_of(card, kept):
            return False
        ids = other_printings(card, kept)
        if moving is not None:
            ids = [each.id for each in card.printings if str(each.id) in moving]
        _merge(edit, pool, card, kept, ids)
    return True


def merge_renamed(edit: Edit, card_id: int, into_id: int) -> None:
    """Merge a card into the one that was added under its new name, which takes over its art."""
    pool = edit.read_pool()
    card, kept = pool.by_id[card_id], pool.by_id[into_id]
    for old, new in product(card.printings, kept.printings):
        if old.edition == new.edition:
            row = Printing.objects.get(pk=new.id)
            edit.put(row, art=row.art or old.art, image=row.image or old.image)
    _merge(edit, pool, card, kept, other_printings(card, kept))


def after_merging(pool: CardPool, card: Card, kept: Card) -> CardPool:
    """The cards and ban lists as `merge_renamed` would leave them, apart from art."""
    moving = other_printings(card, kept)
    one = replace(
        kept,
        aliases=(*kept.aliases, *new_aliases(card, kept)),
        printings=(*kept.printings, *(each for each in card.printings if each.id in moving)),
    )
    merged = {old: kept.id if new == card.id else new for old, new in pool.merged.items()}
    merged[card.id] = kept.id
    after = pool.updated(pool.game, [card.id, kept.id], [one], (), merged=merged)
    banlists = []
    for banlist in pool.banlists:
        limits: dict[str, int] = {}
        for old, most in banlist.limits.items():
            for name in _names_after(pool, after, merged, old):
                limits[name] = min(most, limits.get(name, most))
        banlists.append(replace(banlist, limits=limits))
    return after.updated(pool.game, [], [], banlists, merged=merged)


def _merge(edit: Edit, pool: CardPool, card: Card, kept: Card, ids: Sequence[int]) -> None:
    game = edit.game
    edit.put(game.cards.get(pk=kept.id), aliases=[*kept.aliases, *new_aliases(card, kept)])
    rows = Printing.objects.filter(pk__in=ids).order_by("pk")
    # Ids order a card's printings, so those that would come first need new ones.
    renew = any(pk < each.id for pk in ids for each in kept.printings)
    moved = [_move(row, kept, renew=renew) for row in rows]
    Printing.objects.filter(card_id=card.id).delete()
    _close_positions(game, kept, moved)
    game.cards.filter(merged_into_id=card.id).update(merged_into_id=kept.id)
    edit.put(game.cards.get(pk=card.id), merged_into_id=kept.id)
    _keep_bans(edit, pool, {card.id: kept.id})


def _move(row: Printing, kept: Card, *, renew: bool) -> int:
    """Give a printing to the card that stays, and return its id."""
    old_id, row.card_id = row.pk, kept.id
    if renew:
        row.pk, row._state.adding = None, True
    row.save()
    if renew:
        # Its rarities follow it, and so do the decks that chose it.
        for link in Printing._meta.get_fields(include_hidden=True):
            if isinstance(link, ManyToOneRel):
                column, rows = link.field.attname, link.field.model._base_manager
                rows.filter(**{column: old_id}).update(**{column: row.pk})
    return int(row.pk)


def _close_positions(game: Game, kept: Card, moved: Sequence[int]) -> None:
    """Leave no gap in the sheet's order, which the next import would take for a change."""
    placed = Printing.objects.filter(card__game=game, position__gt=0)
    positions = dict(placed.values_list("pk", "position"))
    last = max((each.position for each in kept.printings), default=0)

    def place(pk: int) -> tuple[int, int]:
        early = pk in moved and positions[pk] < last
        return (last, positions[pk]) if early else (positions[pk], 0)

    order = enumerate(sorted(positions, key=place), start=1)
    bulk.update(Printing, ("position",), ((at, pk) for at, pk in order if positions[pk] != at))


def _keep_bans(edit: Edit, before: CardPool, merged: dict[int, int]) -> None:
    """Have each entry limit the cards that it did. A merge changes the labels of namesakes."""
    entries = BanListEntry.objects.filter(banlist__game=edit.game)
    if not entries:
        return
    after = edit.read_pool()
    for entry in entries:
        names = _names_after(before, after, merged, entry.name)
        for name in names:
            if name != entry.name:
                edit.put(BanListEntry(banlist_id=entry.banlist_id), name=name, max=entry.max)
        if entry.name not in names:
            edit.remove(entry)


def _names_after(before: CardPool, after: CardPool, merged: dict[int, int], name: str) -> list[str]:
    """The names that stand for the cards that `name` did."""
    meant = {merged.get(each.id, each.id) for each in before.names.find(name)}
    found = {each.id for each in after.names.find(name)}
    holds = not meant or bool(found and found <= meant)
    missing = sorted(meant - found if holds else meant)
    return [name] * holds + [after.names.label(after.by_id[card_id]) for card_id in missing]
