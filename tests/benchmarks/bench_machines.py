"""What a second web process gains, and what each kind of request costs a hosted site.

It needs CARDBASE_BENCHMARK_POSTGRES, on this machine, `weed` on PATH, and Linux's /proc.
"""

import os
import random
import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from pathlib import Path
from tempfile import TemporaryDirectory

import psycopg

from tests.benchmarks import generated
from tests.benchmarks.comparison.browsing import QUERIES, faces_on, search
from tests.benchmarks.comparison.versions import SLUG, Version
from tests.benchmarks.timing import Figure
from tests.databases import postgres_databases
from tests.hosting.machines.cluster import BucketServer, running_cluster
from tests.hosting.machines.using import ended, start_print
from tests.sites import ROOT

CARDS, PLAYERS, SECONDS = 20_000, 8, 15


class Player:
    def __init__(self, cluster, seed):
        self.visitor, self.chance = cluster.visitor(), random.Random(seed)
        self.deck, self.cards = self.visitor.start_deck(SLUG), self.visitor.card_ids(SLUG)[:20]

    def search(self):
        search(self.visitor, self.chance.choice(QUERIES))

    def edit(self):
        self.visitor.add(self.deck, self.chance.choice(self.cards)).raise_for_status()

    def print(self):
        job = ended(self.visitor, start_print(self.visitor, SLUG, deck=[self.deck]))
        self.visitor.get(job["file"]).raise_for_status()

    def without_pause(self, seconds):
        deadline, done = time.monotonic() + seconds, 0
        while time.monotonic() < deadline:
            self.chance.choices([self.search, self.edit], [53, 40])[0]()
            done += 1
        return done


def processor_seconds(pids):
    """Of these processes, and of the children that they have now."""
    ticks = 0
    for path in Path("/proc").glob("[0-9]*/stat"):
        with suppress(OSError):
            fields = path.read_text().rpartition(")")[2].split()
            if {int(path.parent.name), int(fields[1])} & set(pids):
                ticks += int(fields[11]) + int(fields[12])
    return ticks / os.sysconf("SC_CLK_TCK")


def costs(cluster, what, work, times):
    with psycopg.connect(cluster.variables["DATABASE_URL"], autocommit=True) as database:
        backends = [pid for (pid,) in database.execute("SELECT pid FROM pg_stat_activity")]
    groups = {"Cardbase": [each.pid for each in cluster.running.values()], "PostgreSQL": backends}
    before = {name: processor_seconds(pids) for name, pids in groups.items()}
    for _time in range(times):
        work()
    for name, pids in groups.items():
        used = (processor_seconds(pids) - before[name]) / times
        yield Figure(f"Processor time for {what}, in {name}", used * 1000, "ms")


def throughput(players):
    with ThreadPoolExecutor(PLAYERS) as pool:
        list(pool.map(lambda player: player.without_pause(SECONDS / 2), players))
        return sum(pool.map(lambda player: player.without_pause(SECONDS), players)) / SECONDS


def measure(cluster):
    players = [Player(cluster, seed) for seed in range(PLAYERS)]
    yield Figure("Searches and edits a second, one web process", throughput(players), "requests")
    player = Player(cluster, PLAYERS)
    yield from costs(cluster, "an edit", player.edit, 60)
    yield from costs(cluster, "a search", player.search, 200)
    player.print()
    yield from costs(cluster, "a print of 60 cards", player.print, 10)
    faces = iter([face for n in range(2, 5) for face in faces_on(search(player.visitor, page=n))])
    player.visitor.get(next(faces))
    yield from costs(cluster, "a new face", lambda: player.visitor.get(next(faces)), 100)
    cluster.start("b")
    yield Figure("Searches and edits a second, two web processes", throughput(players), "requests")


def run():
    if not (server := os.environ.get("CARDBASE_BENCHMARK_POSTGRES")):
        return
    game = generated.GAME.format(slug=SLUG), [row._asdict() for row in generated.rows(CARDS)]
    with TemporaryDirectory() as scratch, postgres_databases(server) as create:
        buckets, folder = BucketServer(Path(scratch)), Path(scratch)
        try:
            buckets.start()
            with running_cluster(folder, create(), ("a", "worker"), **buckets.new_bucket()) as site:
                site.machine().succeed("load_game", Version(ROOT, folder, *game).write_game())
                yield from measure(site)
        finally:
            buckets.stop()
