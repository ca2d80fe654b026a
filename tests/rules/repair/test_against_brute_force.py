import pytest

import rules
from tests.rules.drawn_games import DAY, KINDS, DrawnGame

MOST = 3  # Brute force tries every deck within this many changes.


def decks_at(distance, counts, may_grow):
    if not counts:
        yield from [()] if distance == 0 else []
        return
    for step in range(-min(distance, counts[0]), distance * may_grow[0] + 1):
        rests = decks_at(distance - abs(step), counts[1:], may_grow[1:])
        yield from ((counts[0] + step, *rest) for rest in rests)


def fewest_changes(game):
    def may_grow(zone, card):
        takes = game.pool.game.zones[zone].takes
        return not card.retired and (not takes or bool(game.pool.matching(takes, [card])))

    growing = [may_grow(*slot) for slot in game.slots]
    legal = (
        n for n in range(MOST + 1) if any(map(game.is_legal, decks_at(n, game.counts, growing)))
    )
    return next(legal, None)


@pytest.mark.parametrize("seeds", [range(8), pytest.param(range(8, 80), marks=pytest.mark.slow)])
@pytest.mark.parametrize("kind", KINDS)
def test_repair_equals_the_brute_force_minimum(kind, seeds):
    for game in (DrawnGame(kind, seed) for seed in seeds):
        repair = rules.repair_deck(game.pool, game.deck(game.counts), on=DAY, complete=False)
        assert repair.optimal, game
        assert repair.deck is None or rules.check_deck(game.pool, repair.deck, on=DAY).legal, game
        found = repair.changes if repair.deck and repair.changes <= MOST else None
        assert found == fewest_changes(game), game
