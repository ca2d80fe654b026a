"""From the parts of an address to a game's things, or to "not found"."""

from django.http import Http404, HttpRequest

from cardbase.catalogue import access, models
from cardbase.catalogue.snapshots import Snapshot, editor_snapshot_of, snapshot_of
from rules import Card, Printing


def open_game(request: HttpRequest, slug: str) -> tuple[models.Game, Snapshot]:
    game = access.get_game(request.user, slug)
    return game, snapshot_of(game)


def open_game_as_reader(request: HttpRequest, slug: str) -> tuple[models.Game, Snapshot]:
    """Open a game with its private fields for an editor, in an answer that no cache may share."""
    game = access.get_game(request.user, slug)
    return game, snapshot_for(request.user, game)


def snapshot_for(user: access.Reader, game: models.Game) -> Snapshot:
    whole = editor_snapshot_of(game)
    return whole if whole.public is whole or access.can_edit(user, game) else whole.public


def get_card(game: models.Game, snapshot: Snapshot, card_id: int) -> Card:
    """The card of this id, or the one that it was merged into."""
    if card := snapshot.pool.find_by_id(card_id):
        return card
    raise Http404


def chosen_printing(card: Card, printing_id: object) -> Printing | None:
    """The first printing stands in for one that is gone, so that old links keep working."""
    chosen = (each for each in card.printings if str(each.id) == str(printing_id))
    return next(chosen, next(iter(card.printings), None))
