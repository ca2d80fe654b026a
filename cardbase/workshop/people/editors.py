"""Who edits and who playtests a game."""

from django.db import transaction

from cardbase.accounts.models import User
from cardbase.catalogue.models import Game


def remove_editor(game: Game, user: User) -> None:
    """Their invitation links go too, or they could let themselves back in."""
    with transaction.atomic():
        game.editors.remove(user)
        game.invitations.filter(created_by=user).delete()
