"""The one checker. Every verdict comes from `check_deck`."""

from collections.abc import Iterator
from datetime import date

from rules.checker.demands import judge
from rules.checker.measures import Copies, DeckFacts, group_values
from rules.model.banlists import MatchedBanList
from rules.model.decks import Deck
from rules.model.verdicts import WRONG_ZONE, Verdict, Violation
from rules.pool import CardPool

__all__ = ["check_deck", "group_values"]


def check_deck(
    pool: CardPool, deck: Deck, format: str | None = None, on: date | None = None
) -> Verdict:
    """Check a deck in a format (the game's first by default) as of a day (today by default)."""
    chosen = pool.game.get_format(format)
    on = on or date.today()
    facts = DeckFacts(pool, deck, chosen)
    outcomes = [judge(facts, rule, on) for rule in chosen.rules.values()]
    violations = (
        *(violation for _, found in outcomes for violation in found),
        *_ban_violations(pool.bans(chosen.id, on), facts.copies_in(facts.zones)),
        *_misplaced(facts),
    )
    return Verdict(chosen.id, on, violations, tuple(state for state, _ in outcomes), deck.unknown)


def _ban_violations(bans: MatchedBanList, copies: Copies) -> Iterator[Violation]:
    for limit in dict.fromkeys(r for card in copies for r in bans.restrictions.get(card, ())):
        cards = tuple(card for card in copies if card in limit.cards)
        actual = sum(copies[card] for card in cards)
        if actual > limit.max:
            kind = "limited" if limit.max else "banned"
            yield Violation("banlist", kind, "error", cards, actual, None, limit.max)
    if bans.unmatched:
        yield Violation("banlist", "unmatched_bans", "warning", values=bans.unmatched)


def _misplaced(facts: DeckFacts) -> Iterator[Violation]:
    """The cards that their zone refuses, and what a deck holds although its game has moved on."""
    for name in facts.zones:
        zone = facts.pool.game.zones.get(name)
        if zone is None:
            yield _in_zone("stale-zone", "stale_zone", name, facts.copies_in([name]))
        elif zone.only and zone.takes:
            refused = facts.failing(zone.takes, facts.copies_in([name]))
            if refused:
                yield _in_zone(WRONG_ZONE, "wrong_zone", name, refused)
    if retired := tuple(card for card in facts.copies_in(facts.zones) if card.retired):
        yield Violation("retired-card", "retired", "warning", retired)


def _in_zone(rule: str, reason: str, zone: str, cards: Copies) -> Violation:
    return Violation(rule, reason, "error", tuple(cards), sum(cards.values()), None, 0, (zone,))
