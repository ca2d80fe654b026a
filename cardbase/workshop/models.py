from typing import Any

from django.db import models
from django.db.models.signals import post_delete

from cardbase.catalogue.models import Game


class DeletedGame(models.Model):
    """The slug of a game that was deleted, so that no start brings a bundled game back."""

    slug = models.SlugField(unique=True)

    def __str__(self) -> str:
        return self.slug


def _record_deletion(instance: Game, **_: Any) -> None:
    DeletedGame.objects.get_or_create(slug=instance.slug)


# A signal, since the admin deletes games too.
post_delete.connect(_record_deletion, sender=Game)
