import secrets

from django.conf import settings
from django.db import models
from django.db.models import Q
from django.urls import reverse
from django.utils import timezone
from django.utils.translation import gettext_lazy as _

import rules
from cardbase.catalogue.models import Card, Game, Printing
from rules.model.decks import CONSIDERING

NAME_LENGTH = 200
NOTES_LENGTH = 20_000
KEY_LENGTH = 64


def new_public_id() -> str:
    return secrets.token_urlsafe(12)


class Visibility(models.TextChoices):
    PRIVATE = "private", _("Private")
    UNLISTED = "unlisted", _("Unlisted")
    PUBLIC = "public", _("Public")


class Deck(models.Model):
    """Change one only through `decks.store.changes.apply_change`, so that its log stays whole."""

    game = models.ForeignKey(Game, models.CASCADE, related_name="+")
    public_id = models.CharField(max_length=32, unique=True, default=new_public_id, editable=False)
    owner = models.ForeignKey(
        settings.AUTH_USER_MODEL, models.CASCADE, null=True, blank=True, related_name="decks"
    )
    visitor_key = models.CharField(max_length=KEY_LENGTH, blank=True, db_index=True, editable=False)
    name = models.CharField(_("name"), max_length=NAME_LENGTH)
    # An id and not a key, so that a deck outlives the removal of its format.
    format = models.CharField(_("format"), max_length=50)
    as_of = models.DateField(_("as of"), null=True, blank=True, help_text=_("Blank for today."))
    visibility = models.CharField(
        _("visibility"), max_length=10, choices=Visibility, default=Visibility.PRIVATE
    )
    notes = models.TextField(_("notes"), blank=True)
    version = models.PositiveIntegerField(default=0, editable=False)
    created_at = models.DateTimeField(_("created"), default=timezone.now)
    changed_at = models.DateTimeField(_("changed"), default=timezone.now)
    binned_at = models.DateTimeField(_("put in the bin"), null=True, blank=True)
    # What its owner last saw, with the game's revision and the day: see `verdict_news`.
    seen_verdict = models.JSONField(null=True, editable=False)

    class Meta:
        ordering = ["-changed_at", "-pk"]
        constraints = [
            models.CheckConstraint(
                condition=Q(owner__isnull=False, visitor_key="")
                | (Q(owner__isnull=True) & ~Q(visitor_key="")),
                name="deck_has_owner_or_visitor",
            )
        ]
        verbose_name = _("deck")
        verbose_name_plural = _("decks")

    def __str__(self) -> str:
        return self.name

    def get_absolute_url(self) -> str:
        return reverse("decks:builder", args=[self.public_id])


def is_considered(game: rules.Game, zone: str) -> bool:
    """Whether a stored zone id means the Considering list, and not a zone of the game's own."""
    return zone == CONSIDERING and zone not in game.zones


def played(game: rules.Game) -> Q:
    """The entries that are in their decks, and not only considered."""
    return ~Q(zone=CONSIDERING) if is_considered(game, CONSIDERING) else Q()


class Entry(models.Model):
    """Copies of a card in a zone, or in the Considering list, which `played` leaves out.

    Rows may repeat once a printing is deleted, and then add up.
    """

    deck = models.ForeignKey(Deck, models.CASCADE, related_name="entries")
    zone = models.CharField(_("zone"), max_length=50)  # Like the format, it may go stale.
    card = models.ForeignKey(Card, models.RESTRICT, related_name="+")
    printing = models.ForeignKey(Printing, models.SET_NULL, null=True, blank=True, related_name="+")
    count = models.PositiveIntegerField(_("copies"))

    class Meta:
        ordering = ["pk"]
        constraints = [models.CheckConstraint(condition=Q(count__gt=0), name="entry_has_copies")]
        verbose_name = _("deck entry")
        verbose_name_plural = _("deck entries")

    def __str__(self) -> str:
        return f"{self.count} {self.card}"


class UnknownLine(models.Model):
    """A line that named no card. The columns are those of `rules.UnknownLine`."""

    deck = models.ForeignKey(Deck, models.CASCADE, related_name="unknown_lines")
    line = models.PositiveIntegerField(_("line"))
    text = models.TextField(_("text"))
    reason = models.CharField(max_length=20)
    suggestions = models.JSONField(default=list, blank=True)
    zone = models.CharField(_("zone"), max_length=50, blank=True)
    count = models.PositiveIntegerField(_("copies"), default=1)

    class Meta:
        ordering = ["line", "pk"]
        verbose_name = _("unknown line")
        verbose_name_plural = _("unknown lines")

    def __str__(self) -> str:
        return self.text


class Role(models.TextChoices):
    EDIT = "edit", _("Edit")
    UNDO = "undo", _("Undo")
    REDO = "redo", _("Redo")
    OTHER = "other", _("Other")  # Undo passes over it: the deck's start, sharing and the bin.


class Change(models.Model):
    """One action of a player's, and the version of the deck that it made."""

    deck = models.ForeignKey(Deck, models.CASCADE, related_name="changes")
    key = models.CharField(max_length=KEY_LENGTH)  # From the client, which resends it on a retry.
    version = models.PositiveIntegerField()
    made_at = models.DateTimeField(default=timezone.now)
    # What really happened, which may be less than was asked. Each effect can be reversed.
    effects = models.JSONField()
    role = models.CharField(max_length=5, choices=Role, default=Role.EDIT)
    reversed = models.BooleanField(default=False)
    size = models.PositiveIntegerField(default=0, editable=False)  # For the limit on history.

    class Meta:
        ordering = ["version"]
        constraints = [
            models.UniqueConstraint(fields=["deck", "key"], name="one_change_a_key"),
            models.UniqueConstraint(fields=["deck", "version"], name="one_change_a_version"),
        ]
        verbose_name = _("change")
        verbose_name_plural = _("changes")

    def __str__(self) -> str:
        return f"{self.deck} ({self.version})"


class Remembered(models.Model):
    """Something kept for an account, for a visitor, or for the command line."""

    owner = models.ForeignKey(
        settings.AUTH_USER_MODEL, models.CASCADE, null=True, blank=True, related_name="+"
    )
    visitor_key = models.CharField(max_length=KEY_LENGTH, blank=True, db_index=True, editable=False)

    class Meta:
        abstract = True


class PrintRecord(Remembered):
    """What someone has on paper, of one deck or of a game. The newest record counts."""

    game = models.ForeignKey(Game, models.CASCADE, related_name="+")
    subject = models.CharField(max_length=200, blank=True)  # Names a deck; blank for the game.
    printed_at = models.DateTimeField(default=timezone.now)
    # By "card:printing", the digest of the card's wording and the number of copies.
    cards = models.JSONField(default=dict)
    # The copies of the last print, and the record before it, to repeat it or to take it back.
    last_print = models.JSONField(default=dict, blank=True)
    cards_before = models.JSONField(default=dict, blank=True)
    printed_before = models.DateTimeField(null=True, blank=True)

    class Meta:
        ordering = ["-printed_at", "-pk"]

    def __str__(self) -> str:
        return f"{self.subject or self.game} ({self.printed_at:%Y-%m-%d})"


class DuplexOffset(Remembered):
    """How far someone's printer needs the backs moved, in millimetres. The newest counts."""

    x = models.FloatField()
    y = models.FloatField()

    class Meta:
        ordering = ["-pk"]

    def __str__(self) -> str:
        return f"{self.x}, {self.y}"
