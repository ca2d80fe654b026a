"""Words a deck's image and its registration sheet, and has them drawn."""

from django.conf import settings
from django.utils import timezone
from django.utils.translation import gettext as _

import rules
from cardbase.catalogue.wording.labels import format_label, zone_label
from cardbase.catalogue.wording.verdicts import describe_unknown, describe_violation
from cardbase.printing.outputs.deck_picture import Pile, deck_picture
from cardbase.printing.outputs.registration import Registration, registration_sheets
from decks.store.checking import CheckedDeck
from decks.store.hashing import deck_hash
from rules.model.decks import merge_entries

_MOST_FINDINGS = 5


def image_of(deck: CheckedDeck) -> bytes:
    if len(deck.contents.entries) > (limit := settings.LIMITS.deck_image_cards):
        raise rules.InputError(rules.Problem("too_many_to_picture", {"limit": limit}))
    subtitle = " · ".join((deck.snapshot.game.name, _verdict(deck), _code(deck)))
    piles = _piles(deck, deck.contents.entries)
    return deck_picture(deck.snapshot.press, deck.contents.title, subtitle, piles)


def registration_of(deck: CheckedDeck, paper: tuple[float, float]) -> bytes:
    return registration_sheets([registration_for(deck)], paper, deck.contents.title)


def registration_for(deck: CheckedDeck) -> Registration:
    names, lines = deck.snapshot.pool.names, []
    by_card = merge_entries(rules.Entry(e.zone, e.card, e.count) for e in deck.contents.entries)
    for pile in _piles(deck, by_card):
        lines += [("", pile.heading), *((str(e.count), names.label(e.card)) for e in pile.entries)]
    if unknown := deck.contents.unknown:
        lines += [("", _("Unknown lines")), *(("?", line.text) for line in unknown)]
    return Registration(
        title=deck.contents.title,
        subtitle=f"{deck.snapshot.game.name} · {format_label(deck.format)}",
        code=_code(deck),
        blanks=(_("Player"), _("Event"), _("Signature")),
        verdict=_verdict(deck),
        findings=_findings(deck),
        lines=lines,
        footer=_("Checked by Cardbase on %(date)s. The code at the top changes with any card.")
        % {"date": timezone.localdate()},
    )


def _piles(deck: CheckedDeck, entries: tuple[rules.Entry, ...]) -> list[Pile]:
    pool, piles = deck.snapshot.pool, []
    ordered = sorted(entries, key=lambda entry: pool.index.positions[entry.card])
    for zone_id in dict.fromkeys([*pool.game.zones, *(entry.zone for entry in entries)]):
        if held := [entry for entry in ordered if entry.zone == zone_id]:
            zone = pool.game.zones.get(zone_id)
            label = zone_label(zone) if zone else zone_id
            piles.append(Pile(f"{label} ({deck.contents.size(zone_id)})", held))
    return piles


def _code(deck: CheckedDeck) -> str:
    return deck_hash(deck.snapshot.pool, deck.contents)


def _verdict(deck: CheckedDeck) -> str:
    legal, illegal = _("Legal in %(format)s on %(date)s"), _("Illegal in %(format)s on %(date)s")
    values = {"format": format_label(deck.format), "date": deck.verdict.on}
    return (legal if deck.verdict.legal else illegal) % values


def _findings(deck: CheckedDeck) -> str:
    pool, verdict = deck.snapshot.pool, deck.verdict
    errors_first = sorted(verdict.violations, key=lambda each: each.severity != "error")
    found = [describe_violation(pool, verdict, each) for each in errors_first]
    found += map(describe_unknown, verdict.unknown)
    if len(found) > _MOST_FINDINGS:
        rest = len(found) - _MOST_FINDINGS + 1
        found[_MOST_FINDINGS - 1 :] = [_("And %(count)s more findings.") % {"count": rest}]
    return "\n".join(found) or _("Every rule is met.")
