"""A page of 60 results with the total and all facets, through the index and through the ORM."""

from django.db import connection
from django.db.models import Count, Q

from cardbase.catalogue.models import Card
from cardbase.catalogue.search.facets import facets_of
from cardbase.catalogue.snapshots import snapshot_of
from tests.benchmarks import generated
from tests.benchmarks.timing import Figure, milliseconds, percentile

SIZE, ROUNDS = 100_000, 10
FACETS = ["types__name", "colors__name", "tribes__name", "keywords__name", "values__cost"]
FACETS += ["values__power", "printings__edition__name", "printings__rarities__name"]


def having(**lookup):
    return Q(pk__in=Card.objects.filter(**lookup))


def searches():
    """Each query, with the same search as a filter and an order."""
    creature, red = having(types__name="Creature"), having(colors__name="Red")
    return [
        ("", Q(), "name"),
        ("ba", Q(name__icontains="ba"), "name"),
        ("kurel", Q(name__icontains="kurel"), "name"),
        ('text:"draw a"', Q(text__icontains="draw a"), "name"),
        ("t:Creature c:Red cost<=3", creature & red & Q(values__cost__lte=3), "name"),
        ("c:Red text:destroy", red & Q(text__icontains="destroy"), "name"),
        (
            "tribe:Tribe7 or kw:Key3",
            having(tribes__name="Tribe7") | having(keywords__name="Key3"),
            "name",
        ),
        ("-t:Creature order:-cost", ~creature, "-values__cost"),
        ("edition:Set12", having(printings__edition__name="Set12"), "name"),
        (
            "r:Mythic power>=7",
            having(printings__rarities__name="Mythic") & Q(values__power__gte=7),
            "name",
        ),
    ]


def through_index(pool, query):
    results = pool.search(query)
    return len(results), results[:60], facets_of(pool, results)


def through_orm(game, condition, order):
    cards = game.cards.filter(condition, retired=False)
    facets = [list(cards.values(path).annotate(count=Count("pk"))) for path in FACETS]
    return cards.count(), list(cards.order_by(order, "name")[:60]), facets


def prepare(scale):
    generated.game(SIZE * scale)
    if scale == 1:
        connection.cursor().execute("ANALYZE")


def run(scale):
    game = generated.game(SIZE * scale)
    seconds = milliseconds(snapshot_of, game) / 1000
    yield Figure(f"Reading {SIZE:,} cards after a change", seconds, "s")
    pool = snapshot_of(game).pool
    yield Figure("The first search after that", milliseconds(through_index, pool, "ba") / 1000, "s")
    totals = {query: through_index(pool, query)[0] for query, *_ in searches()}
    index = [milliseconds(through_index, pool, q) for q, *_ in searches() * ROUNDS]
    yield Figure(f"Search of {SIZE:,} cards, median", percentile(index, 50), "ms")
    yield Figure(f"Search of {SIZE:,} cards, p95", percentile(index, 95), "ms", at_most=30)
    if scale > 1:  # The ORM would take minutes.
        return

    def same_search(query, condition, order):
        assert through_orm(game, condition, order)[0] == totals[query], query

    same_search(*searches()[0])  # It reads every table into the cache.
    orm = [milliseconds(same_search, *search) for search in searches()]
    yield Figure("The same through the ORM, p95", percentile(orm, 95), "ms")
    ratio = percentile(orm, 95) / percentile(index, 95)
    yield Figure("The index against the ORM, at p95", ratio, "times", at_least=10)
