from datetime import date
from zoneinfo import ZoneInfo

from django.db import models
from django.urls import reverse
from django.utils import timezone
from django.utils.translation import gettext_lazy as _

from cardbase.catalogue.models import Game
from decks.models import KEY_LENGTH, NAME_LENGTH, Remembered, new_public_id

PLAYER_LENGTH = 100


class Event(Remembered):
    """Its keeper is its organiser. Whoever knows its id may hand in."""

    game = models.ForeignKey(Game, models.CASCADE, related_name="+")
    public_id = models.CharField(max_length=32, unique=True, default=new_public_id, editable=False)
    key = models.CharField(max_length=KEY_LENGTH, blank=True)  # Of the request that made it.
    name = models.CharField(_("name"), max_length=NAME_LENGTH)
    format = models.CharField(_("format"), max_length=50)  # An id, which may go stale.
    on = models.DateField(null=True, blank=True)
    deadline = models.DateTimeField(null=True, blank=True)
    time_zone = models.CharField(max_length=64)
    published = models.BooleanField(default=False)

    class Meta:
        ordering = ["-pk"]

    def __str__(self) -> str:
        return self.name

    def get_absolute_url(self) -> str:
        return reverse("decks:event", args=[self.public_id])

    @property
    def ban_day(self) -> date:
        """The day whose ban list applies. Without one of its own, that of the deadline."""
        return self.on or timezone.localdate(self.deadline, ZoneInfo(self.time_zone))

    @property
    def is_closed(self) -> bool:
        return self.published or bool(self.deadline and self.deadline <= timezone.now())


class EventEntry(Remembered):
    """A frozen copy of a list. One that the organiser handed in has no keeper."""

    event = models.ForeignKey(Event, models.CASCADE, related_name="entries")
    secret = models.CharField(max_length=32, default=new_public_id)  # In the player's own link.
    key = models.CharField(max_length=KEY_LENGTH, blank=True)  # Of the request that last set it.
    player = models.CharField(max_length=PLAYER_LENGTH)
    title = models.CharField(max_length=NAME_LENGTH, blank=True)
    cards = models.JSONField()  # Each zone, card, printing, count and the card's name then.
    unknown = models.JSONField()  # The columns of each unknown line.
    lines = models.PositiveIntegerField()
    hash = models.CharField(max_length=8)
    was_legal = models.BooleanField()
    reopened = models.BooleanField(default=False)
    handed_in_at = models.DateTimeField(default=timezone.now)

    class Meta:
        ordering = ["pk"]

    def __str__(self) -> str:
        return self.player
