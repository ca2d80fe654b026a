"""Each card of the bundled games, drawn once at the width that a phone's grid asks for."""

from cardbase.catalogue.faces import face_image
from cardbase.catalogue.models import Game
from cardbase.catalogue.snapshots import snapshot_of
from tests.benchmarks.timing import Figure, milliseconds, percentile

WIDTH = 560


def run():
    snapshots = [snapshot_of(game) for game in Game.objects.exclude(slug__startswith="generated")]
    times = [
        milliseconds(face_image, snapshot, card, None, WIDTH)
        for snapshot in snapshots
        for card in snapshot.pool.cards
    ]
    yield Figure(f"An uncached face of {WIDTH} pixels, median", percentile(times, 50), "ms")
    yield Figure(f"An uncached face of {WIDTH} pixels, p95", percentile(times, 95), "ms", 60)
