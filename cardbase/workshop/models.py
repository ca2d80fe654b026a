from typing import Any

from django.db import models
from django.db.models.signals import post_delete

from cardbase.catalogue.models import Game


class DeletedGame(models.Model):
    """The slug of a game that was deleted, so that no start brings a bundled game back."""

    slug = models.SlugField(unique=True)

    def __str__(self) -> str:
        return self.slug


class Bundling(models.Model):
    """How a bundled game stands to the files that come with Cardbase."""

    class State(models.TextChoices):
        CURRENT = "current"
        OFFERED = "offered"
        DECLINED = "declined"

    game = models.OneToOneField(Game, models.CASCADE, related_name="bundling")
    version = models.CharField(max_length=64)  # Of the files that the last start saw.
    state = models.CharField(max_length=10, choices=State.choices, default=State.CURRENT)
    baseline = models.JSONField()  # The `Baseline` of the files that the game last took.

    def __str__(self) -> str:
        return str(self.game)


class DefinitionText(models.Model):
    """A game.toml as its designer last saved it. Only its comments and spacing are of use."""

    game = models.OneToOneField(Game, models.CASCADE, related_name="+")
    text = models.TextField()

    def __str__(self) -> str:
        return str(self.game)


class EarlierVersion(models.Model):
    """A game's definition or layout, as it was until a change replaced it."""

    class Of(models.TextChoices):
        DEFINITION = "definition"
        LAYOUT = "layout"

    game = models.ForeignKey(Game, models.CASCADE, related_name="earlier_versions")
    of = models.CharField(max_length=10, choices=Of.choices)
    text = models.TextField(blank=True)
    how_to_play = models.TextField(blank=True)
    renames = models.JSONField(default=list)  # The field, old name and new name of terms.
    replaced_at = models.DateTimeField(auto_now_add=True)

    class Meta:
        ordering = ["-pk"]

    def __str__(self) -> str:
        return f"{self.game}: {self.of}"


def pending_update(game: Game) -> Bundling | None:
    """Give the game's record, if there is an update that the game has not taken."""
    return Bundling.objects.filter(game=game).exclude(state=Bundling.State.CURRENT).first()


def _record_deletion(instance: Game, **_: Any) -> None:
    DeletedGame.objects.get_or_create(slug=instance.slug)


# A signal, since the admin deletes games too.
post_delete.connect(_record_deletion, sender=Game)
