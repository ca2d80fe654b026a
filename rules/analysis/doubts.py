"""Rules that can be read, and may not do what their author means."""

from collections.abc import Iterable, Iterator

from rules.model.cards import Card
from rules.model.game import TOTALS, Format, Game, Rule
from rules.pool import CardPool
from rules.problems import Problem
from rules.query.allowances import CardAllowances
from rules.query.nodes import ZoneRef


def doubtful_rules(game: Game) -> list[Problem]:
    """A warning for each rule that can wait for ever, and each measure that nothing reads."""
    read = {name for f in game.formats.values() for r in f.rules.values() for name in r.read_rules}
    found: dict[tuple[int, str], Problem] = {}
    filled = {format.id: _filled_zones(format) for format in game.formats.values()}
    for key, format, rule in _rules(game):
        for zone in sorted(rule.awaited_zones - filled[format.id] - _excused_zones(rule)):
            found.setdefault((id(rule), zone), Problem("rule_may_wait", {"zone": zone}, key=key))
        if rule.only_measures and rule.id not in read:
            found.setdefault((id(rule), ""), Problem("measure_unread", {"name": rule.id}, key=key))
    return list(found.values())


def written_allowances(
    pool: CardPool, cards: Iterable[Card]
) -> Iterator[tuple[Card, str, CardAllowances]]:
    """Each card with each field of its own that some `allow` reads, and what that holds."""
    items = (item for _, _, rule in _rules(pool.game) for item in rule.allow)
    fields = dict.fromkeys(item.field for item in items if isinstance(item, ZoneRef))
    for card in cards if fields else ():
        for field in filter(card.get, fields):
            yield card, field, pool.allowances_on(card, field)


def unreadable_allowances(pool: CardPool, cards: Iterable[Card]) -> list[Problem]:
    """A warning for each line on these cards that should be an allowance, and cannot be read."""
    return [
        Problem("bad_allowance", {"name": card.name, "field": field, "text": line, "cause": cause})
        for card, field, written in written_allowances(pool, cards)
        for line, cause in written.faults
    ]


def _rules(game: Game) -> Iterator[tuple[str, Format, Rule]]:
    """With their keys. A format comes before those that extend it."""
    for format in sorted(game.formats.values(), key=lambda each: _ancestors(game, each)):
        for rule in format.rules.values():
            yield f"formats.{format.id}.rules.{rule.id}", format, rule


def _ancestors(game: Game, format: Format) -> int:
    count = 0
    while format.extends:
        format, count = game.formats[format.extends], count + 1
    return count


def _filled_zones(format: Format) -> set[str]:
    """The zones that hold a card in every legal deck."""
    demanding = [rule for rule in format.rules.values() if _needs_a_card(rule)]
    filled: set[str] = set()
    while more := {r.zones[0] for r in demanding if r.awaited_zones <= filled} - filled:
        filled |= more
    return filled


def _needs_a_card(rule: Rule) -> bool:
    least = rule.min.evaluate(lambda ref: int(isinstance(ref, ZoneRef))) if rule.min else None
    always = rule.severity == "error" and not (rule.conditions or rule.since or rule.until)
    return always and rule.demand in TOTALS and len(rule.zones) == 1 and (least or 0) > 0


def _excused_zones(rule: Rule) -> set[str]:
    """The zones without which the rule would have nothing to say in any case."""
    asked = [each.zones for each in rule.conditions if each.wanted]
    if rule.min is None and rule.value is None:
        asked.append(rule.zones)
    return {zones[0] for zones in asked if len(zones) == 1}
