"""Who may see and edit a game. Every look-up of a game comes through here."""

from django.contrib.auth.models import AnonymousUser
from django.db.models import Q, QuerySet
from django.http import Http404

from cardbase.accounts.models import User
from cardbase.catalogue.models import Game
from rules import InputError, Problem
from rules.folding import suggest

Reader = User | AnonymousUser

# Every page and face asks this, and the ORM takes longer to write it than the database to answer.
_BY_SLUG = f"SELECT * FROM {Game._meta.db_table} WHERE slug = %s"


def visible_games(user: Reader) -> QuerySet[Game]:
    if user.is_superuser:
        return Game.objects.all()
    allowed = Q(private=False)
    if isinstance(user, User):
        allowed |= Q(pk__in=user.edited_games.all()) | Q(pk__in=user.playtested_games.all())
    return Game.objects.filter(allowed, hidden=False)


def get_game(user: Reader, slug: str) -> Game:
    """A game that the user may not see is not found, so that even its name stays secret."""
    for game in Game.objects.raw(_BY_SLUG, [slug]):
        if user.is_superuser or can_see(user, game):
            return game
    raise Http404("No Game matches the given query.")


def can_see(user: Reader, game: Game) -> bool:
    return is_public(game) or visible_games(user).filter(pk=game.pk).exists()


def is_public(game: Game) -> bool:
    """Whether a shared cache may keep what the game serves."""
    return not game.private and not game.hidden


def can_edit(user: Reader, game: Game) -> bool:
    if not isinstance(user, User):
        return False
    return user.is_superuser or (not game.hidden and game.editors.filter(pk=user.pk).exists())


def invited_game(key: str) -> Game | None:
    """The game that an invitation's key opens."""
    return Game.objects.filter(invitations__key=key, hidden=False).first()


def game_for_command(slug: str) -> Game:
    """Whoever runs a command can read the database, and so sees every game."""
    game = Game.objects.filter(slug=slug).first()
    if game is None:
        slugs = list(Game.objects.values_list("slug", flat=True))
        values = {"name": slug, "choices": slugs}
        raise InputError(Problem("unknown_game", values, suggest(slug, slugs)))
    return game
