"""A print as a request asks for it, from a page or from the API."""

from collections.abc import Mapping, Sequence
from dataclasses import replace

from django.http import HttpRequest

from cardbase.accounts.models import User
from cardbase.accounts.visitors import visitor_key
from cardbase.catalogue.models import Game
from decks.access import readable_decks
from decks.printing.choosing import Selection, choose, deck_finder
from decks.printing.copies import CardCopy
from decks.printing.history import PrintHistory
from decks.printing.orders import read_order


def memory_of(request: HttpRequest) -> PrintHistory:
    return PrintHistory.of(request.user if isinstance(request.user, User) else visitor_key(request))


def select(
    request: HttpRequest,
    game: Game,
    given: Mapping[str, str],
    decks: Sequence[str] = (),
    faces: tuple[CardCopy, ...] = (),
) -> Selection:
    memory = memory_of(request)
    order = replace(read_order(given, decks, memory.offset()), faces=faces)
    return choose(order, game, deck_finder(game, readable_decks(request)), memory)
