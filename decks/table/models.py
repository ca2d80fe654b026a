from django.db import models
from django.urls import reverse
from django.utils import timezone

from cardbase.catalogue.models import Game
from decks.models import NAME_LENGTH, Remembered, new_public_id


class Table(Remembered):
    """Change one only through `decks.table.keeping`."""

    game = models.ForeignKey(Game, models.CASCADE, related_name="+")
    public_id = models.CharField(max_length=32, unique=True, default=new_public_id, editable=False)
    name = models.CharField(max_length=NAME_LENGTH)
    plan = models.JSONField()  # As `rules.play.table.copies` makes it.
    seed = models.CharField(max_length=32, default=new_public_id)
    moves = models.JSONField(default=list)
    played = models.PositiveIntegerField(default=0)  # The moves after these have been undone.
    keys = models.JSONField(default=list)  # Of the latest requests, so that a retry applies once.
    changed_at = models.DateTimeField(default=timezone.now)

    class Meta:
        ordering = ["-changed_at", "-pk"]

    def __str__(self) -> str:
        return self.name

    def get_absolute_url(self) -> str:
        return reverse("decks:table", args=[self.public_id])
