"""What a new definition does to the cards, decks and ban lists that use the old one."""

from collections import Counter
from collections.abc import Iterator

from django.utils.translation import gettext as _

from cardbase.catalogue.models import TERM_MODELS
from cardbase.catalogue.wording.labels import format_label
from rules import CardPool


def consequences(before: CardPool, after: CardPool) -> list[str]:
    kinds = (_fields, _keys_of_fields, _terms, _zones_and_formats)
    return [sentence for kind in kinds for sentence in kind(before, after)]


def _fields(before: CardPool, after: CardPool) -> Iterator[str]:
    old, new = ({each.name: each for each in pool.game.own_fields} for pool in (before, after))
    for name in old | new:
        if name not in new:
            pool = before
            sentence = _(
                "The field “%(name)s” is removed. Its values are kept, and come back with it. "
                "Cards that have one: %(count)s."
            )
        elif name not in old:
            pool = after
            sentence = _("The field “%(name)s” comes back. Cards that kept a value: %(count)s.")
        elif old[name].kind is not new[name].kind:
            pool = before
            sentence = _(
                "The field “%(name)s” changes its kind. Its values are kept as they were written, "
                "and read as the new kind. Cards that have one: %(count)s."
            )
        else:
            continue
        if count := sum(1 for card in pool.cards if card.each(name)):
            yield sentence % {"name": name, "count": count}
    if before.game.identity != after.game.identity:
        yield _("The identity changes. No card is merged, but imports match rows by the new one.")


def _keys_of_fields(before: CardPool, after: CardPool) -> Iterator[str]:
    for name, old in before.game.fields.items():
        new, sentences = after.game.fields.get(name, old), []
        if old.private and not new.private:
            sentences += [
                _(
                    "The field “%(name)s” is no longer private, so everybody who can see the game "
                    "will see it. Cards that have a value: %(count)s."
                )
            ]
        if old.on_printing != new.on_printing:
            sentences += [
                _(
                    "The field “%(name)s” moves between the card and its printings. Its values are "
                    "kept, but not shown until it moves back or the sheet is imported again. "
                    "Cards that have one: %(count)s."
                )
            ]
        if sentences and (count := sum(1 for card in before.cards if card.each(name))):
            yield from (sentence % {"name": name, "count": count} for sentence in sentences)


def _terms(before: CardPool, after: CardPool) -> Iterator[str]:
    for field in TERM_MODELS:
        kept = {term.name for term in after.game.terms[field] if term.declared}
        gone = [t.name for t in before.game.terms[field] if t.declared and t.name not in kept]
        uses = Counter(name for card in before.cards for name in card.each(field)) if gone else {}
        for name in filter(uses.get, gone):
            successor = after.game.terms[field].find(name)
            if successor and successor.declared:
                sentence = _("“%(name)s” now stands for “%(new)s”. Cards that carry it: %(count)s.")
            else:
                sentence = _(
                    "“%(name)s” is no longer declared, but stays on its cards. "
                    "Cards that carry it: %(count)s."
                )
            yield sentence % {
                "name": name,
                "new": successor and successor.name,
                "count": uses[name],
            }


def _zones_and_formats(before: CardPool, after: CardPool) -> Iterator[str]:
    for zone in before.game.zones:
        if zone not in after.game.zones:
            yield _(
                "The zone “%(name)s” is removed. Decks keep the cards that they have in it, "
                "for their owners to move or for the zone to come back."
            ) % {"name": zone}
    for format_id in before.game.formats:
        if format_id not in after.game.formats:
            yield _(
                "The format “%(name)s” is removed. Its decks and ban lists are kept, and its "
                "decks are checked against “%(default)s” until it comes back."
            ) % {"name": format_id, "default": format_label(after.game.default_format)}
