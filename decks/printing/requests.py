"""A print as a request asks for it, from a page or from the API."""

from collections.abc import Mapping, Sequence
from dataclasses import replace

from django.http import HttpRequest

from cardbase.accounts.models import User
from cardbase.accounts.visitors import visitor_key
from cardbase.catalogue.models import Game
from cardbase.catalogue.print_jobs import Face
from decks.access import readable_decks
from decks.prints.choosing import Selection, choose, deck_finder
from decks.prints.orders import read_order
from decks.prints.records import Memory


def memory_of(request: HttpRequest) -> Memory:
    return Memory.of(request.user if isinstance(request.user, User) else visitor_key(request))


def select(
    request: HttpRequest,
    game: Game,
    given: Mapping[str, str],
    decks: Sequence[str] = (),
    faces: tuple[Face, ...] = (),
) -> Selection:
    memory = memory_of(request)
    order = replace(read_order(given, decks, memory.offset()), faces=faces)
    return choose(order, game, deck_finder(game, readable_decks(request)), memory)
