"""The measurements. Each takes a version and the sizes, and yields the same figures for any."""

import io
import random
import time
import zipfile
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack
from functools import partial
from itertools import cycle, islice
from statistics import median

from PIL import Image

from tests.benchmarks.comparison import browsing
from tests.benchmarks.comparison.browsing import QUERIES, faces_on, fetch_faces, warm_up
from tests.benchmarks.comparison.editor import Editor
from tests.benchmarks.comparison.players import room_of
from tests.benchmarks.comparison.versions import SLUG, as_sheet, resident_megabytes
from tests.benchmarks.timing import Figure, milliseconds
from tests.visitors import Visitor

# A part yields this to let the other version go on, so that both meet the machine at one speed.
TURN = object()
_SEARCHES_A_TURN = 32
_SECONDS_AFTERWARDS = 5  # For the players to meet the changed game.


def search(version, sizes):
    with version.serving() as site, ExitStack() as stack:
        warm_up(site)
        unasked = cycle(QUERIES)
        for clients, who in ((1, "one client"), (8, "eight clients")):
            visitors = [stack.enter_context(Visitor(site.url)) for _ in range(clients)]
            queries = list(islice(unasked, sizes.searches))
            for kind in ("A new search", "The same search again"):
                spent = 0
                for first in range(0, len(queries), _SEARCHES_A_TURN):
                    yield TURN
                    spent += milliseconds(_search_all, visitors, queries[first:][:_SEARCHES_A_TURN])
                each = spent / len(queries)
                yield Figure(f"{kind}, {who}: time a page", each, "ms", times_lower=3)


def _search_all(visitors, queries):
    def search_share(first):
        for query in queries[first :: len(visitors)]:
            browsing.search(visitors[first], query)

    with ThreadPoolExecutor(len(visitors)) as pool:
        list(pool.map(search_share, range(len(visitors))))


def faces(version, sizes):
    with version.serving() as site:
        visitor, times = warm_up(site), []
        pages = [faces_on(browsing.search(visitor, page=2 + n)) for n in range(sizes.rounds)]
        assert {len(page) for page in pages} == {browsing.FACES_A_PAGE}, "There are too few cards."
        for page in pages:
            yield TURN
            times.append(milliseconds(fetch_faces, site.url, page) / 1000)
    yield Figure("A page of 60 uncached faces, median", median(times), "s", times_lower=3)


def edit(version, sizes):
    chance, times = random.Random(0), []
    with version.serving() as site:
        visitor, sheet = warm_up(site), version.folder / "one.csv"
        for number, row in enumerate(chance.sample(version.rows, sizes.rounds)):
            sheet.write_bytes(as_sheet([row | {"text": f"Erratum{number}."}]))
            site.succeed("import_cards", SLUG, sheet)
            times.append(milliseconds(browsing.search, visitor, "t:Creature cost<=3 text:draw"))
            assert len(faces_on(browsing.search(visitor, f"text:erratum{number}."))) == 1
    what = "The first search after a command changed one card, median"
    yield Figure(what, median(times), "ms", times_lower=5)


def memory(version, sizes):
    """Every fifth change imports the whole sheet, with a hundred of its cards reworded."""
    chance = random.Random(0)
    with version.serving() as site:
        visitor, editor = warm_up(site), Editor(site.url, SLUG)
        cards, before = visitor.card_ids(SLUG), resident_megabytes(site)
        for number in range(1, sizes.changes + 1):
            if number % 5:
                editor.reword(chance.choice(cards), f"Erratum {number}.")
            else:
                rows = list(version.rows)
                for place in chance.sample(range(len(rows)), 100):
                    rows[place] = rows[place] | {"text": f"Erratum {number}."}
                assert editor.import_sheet(as_sheet(rows), time.monotonic() + sizes.patience)
            assert faces_on(browsing.search(visitor, f'text:"erratum {number}."'))
        after = resident_megabytes(site)
    what = f"Memory after {sizes.changes} card edits and imports"
    yield Figure(what, after, "MB")
    yield Figure(f"{what}, against that at the start", after / before, "times", at_most=1.5)


def players(version, sizes):
    with room_of(version, sizes.players) as room:
        with room.playing():
            time.sleep(sizes.seconds)
        yield from room.figures(f"{sizes.players} players", p95_times_lower=10)


def rows(version, sizes):
    what, sheet = f"During an import of {sizes.rows:,} rows", _new_cards(version, sizes)
    yield from _during(version, sizes, what, partial(Editor.import_sheet, sheet=sheet))


def wizard(version, sizes):
    what, sheet = f"During a new game of {sizes.rows:,} rows", _new_cards(version, sizes)
    yield from _during(version, sizes, what, partial(Editor.make_game, sheet=sheet))


def _new_cards(version, sizes):
    numbered = zip(range(sizes.rows), cycle(version.rows))
    return as_sheet([row | {"name": f"{row['name']} of Set {n}"} for n, row in numbered])


def pictures(version, sizes):
    names = [row["name"] for row in version.rows if row["name"].replace(" ", "").isalpha()]
    with zipfile.ZipFile(zipped := io.BytesIO(), "w") as archive:
        for number, name in enumerate(names[: sizes.pictures]):
            picture = Image.new("RGB", (120, 88), (number % 256, number // 256 % 256, 128))
            picture.save(data := io.BytesIO(), "PNG")
            archive.writestr(f"{name}.png", data.getvalue())
    what = f"During an upload of {min(len(names), sizes.pictures):,} pictures"
    yield from _during(version, sizes, what, partial(Editor.upload_art, zipped=zipped.getvalue()))


def _during(version, sizes, what, work):
    with room_of(version, sizes.players) as room:
        editor, start = Editor(room.site.url, SLUG), time.monotonic()
        with room.playing():
            finished = work(editor, until=start + sizes.patience)
            seconds = time.monotonic() - start
            time.sleep(_SECONDS_AFTERWARDS if finished else 0)
        yield from room.figures(what, longest_wait=2)
    yield Figure(f"{what}: the work took", seconds, "s")
    yield Figure(f"{what}: given up unfinished", int(not finished), "jobs", at_most=0)


PARTS = {
    each.__name__: each for each in (search, faces, edit, memory, players, rows, wizard, pictures)
}
