"""Each card of the bundled games, drawn once at the width that a phone's grid asks for."""

from dataclasses import replace

import rules
from cardbase.catalogue.cards.faces import face_image
from cardbase.catalogue.models import Game
from cardbase.catalogue.snapshots import snapshot_of
from tests.benchmarks.timing import Figure, milliseconds, percentile

WIDTH = 560


def enlarged(snapshot, scale):
    """The game with renamed copies of its cards."""
    pool = snapshot.pool
    copies = [
        replace(card, id=card.id + n * 10**6, name=f"{card.name} {n}", aliases=())
        for n in range(1, scale)
        for card in pool.cards
    ]
    return replace(snapshot, pool=rules.CardPool(pool.game, [*pool.cards, *copies], pool.banlists))


def run(scale):
    times = []
    for snapshot in map(snapshot_of, Game.objects.all()):
        game = enlarged(snapshot, scale)
        times += [milliseconds(face_image, game, card, None, WIDTH) for card in snapshot.pool.cards]
    yield Figure(f"An uncached face of {WIDTH} pixels, median", percentile(times, 50), "ms")
    yield Figure(f"An uncached face of {WIDTH} pixels, p95", percentile(times, 95), "ms", 60)
