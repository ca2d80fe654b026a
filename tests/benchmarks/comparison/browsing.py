"""What a reader asks of the search page."""

import html
import random
import re
from concurrent.futures import ThreadPoolExecutor
from itertools import product

from tests.benchmarks.comparison.versions import SLUG
from tests.visitors import Visitor

CONNECTIONS = 6  # What a browser opens to one site.
FACES_A_PAGE = 60
_FACE = re.compile(r'<img class="face[^>]*? src="([^"]+)"')
_TYPES = ["", "t:Creature", "-t:Creature", "t:Land"]
_COLORS = ["", "color:Red", "color:Blue", "color:Green", "is:multicolor"]
_COSTS = ["", "cost<=2", "cost=3", "cost>=4"]
_WORDS = ["", "an", "text:draw", "text:target", "order:-cost"]
QUERIES = [" ".join(filter(None, each)) for each in product(_TYPES, _COLORS, _COSTS, _WORDS)]
random.Random(0).shuffle(QUERIES)
WARMING = ["", "t:Creature color:Black cost<=9 text:card a order:-cost", "is:multicolor a"]


def search(visitor, query="", page=1):
    answer = visitor.get(f"/games/{SLUG}/cards/", params={"q": query, "page": page})
    answer.raise_for_status()
    return answer.text


def warm_up(site):
    """Have the server read the game and start drawing, and give the visitor who did."""
    visitor = Visitor(site.url)
    pages = [search(visitor, query) for query in WARMING]
    fetch_faces(site.url, faces_on(pages[0])[: 2 * CONNECTIONS])
    return visitor


def faces_on(page):
    return [html.unescape(address) for address in _FACE.findall(page)]


def fetch_faces(url, addresses, may_go_on=lambda: True):
    def fetch(share):
        with Visitor(url) as connection:
            for address in share:
                if may_go_on():
                    connection.get(address).raise_for_status()

    with ThreadPoolExecutor(CONNECTIONS) as pool:
        list(pool.map(fetch, (addresses[n::CONNECTIONS] for n in range(CONNECTIONS))))
