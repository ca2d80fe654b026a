from django.db import models
from django.db.models import Q
from django.utils import timezone

from cardbase.catalogue.models import Game
from decks.models import KEY_LENGTH, Remembered


class Collection(Remembered):
    """Change one only through `decks.collections.changes`."""

    game = models.ForeignKey(Game, models.CASCADE, related_name="+")
    # By a card's id. One row is read far sooner than thousands, and may outlive a card.
    counts = models.JSONField(default=dict)
    revision = models.CharField(max_length=32, blank=True)

    class Meta:
        constraints = [
            models.UniqueConstraint(
                fields=["game", "owner"],
                condition=Q(visitor_key=""),
                name="one_collection_an_owner",
            ),
            models.UniqueConstraint(
                fields=["game", "visitor_key"],
                condition=Q(owner=None),
                name="one_collection_a_visitor",
            ),
        ]

    def __str__(self) -> str:
        return str(self.game)


class CollectionChange(models.Model):
    """Kept so that a retry applies once, and so that a bulk change can be taken back."""

    collection = models.ForeignKey(Collection, models.CASCADE, related_name="changes")
    key = models.CharField(max_length=KEY_LENGTH)
    source = models.CharField(max_length=200, blank=True)  # Blank unless it is a bulk change.
    deltas = models.JSONField(default=dict)
    added = models.PositiveIntegerField(default=0)
    removed = models.PositiveIntegerField(default=0)
    made_at = models.DateTimeField(default=timezone.now)

    class Meta:
        ordering = ["-pk"]
        constraints = [
            models.UniqueConstraint(
                fields=["collection", "key"], name="one_collection_change_a_key"
            )
        ]

    def __str__(self) -> str:
        return self.source or self.key
