from django.db import models
from django.utils.translation import gettext_lazy as _

from cardbase.catalogue.models.games import Game, GamePart


class Format(GamePart):
    game = models.ForeignKey(Game, models.CASCADE, related_name="formats")
    slug = models.CharField(_("id"), max_length=50)
    name = models.CharField(_("name"), max_length=200, blank=True)
    names = models.JSONField(_("names in other languages"), default=dict, blank=True)
    description = models.TextField(_("description"), blank=True)
    extends = models.CharField(_("extends"), max_length=50, blank=True)
    rules = models.TextField(
        _("rules"), blank=True, help_text=_("The format's own rules, as in game.toml.")
    )
    shape = models.TextField(
        _("shape"), blank=True, help_text=_("What a completed deck aims for, as in game.toml.")
    )
    position = models.PositiveIntegerField(_("position"), default=0)

    class Meta:
        ordering = ["position", "pk"]
        constraints = [models.UniqueConstraint(fields=["game", "slug"], name="one_format_an_id")]
        verbose_name = _("format")
        verbose_name_plural = _("formats")

    def __str__(self) -> str:
        return self.name or self.slug


class BanList(GamePart):
    game = models.ForeignKey(Game, models.CASCADE, related_name="banlists")
    # An id and not a key, so that a list outlives the removal of its format.
    format = models.CharField(_("format"), max_length=50)
    since = models.DateField(_("from"))

    class Meta:
        ordering = ["format", "since"]
        constraints = [
            models.UniqueConstraint(fields=["game", "format", "since"], name="one_banlist_a_day")
        ]
        verbose_name = _("ban list")
        verbose_name_plural = _("ban lists")

    def __str__(self) -> str:
        return f"{self.format} ({self.since})"


class BanListEntry(GamePart):
    GAME_PATH = "banlist.game_id"

    banlist = models.ForeignKey(BanList, models.CASCADE, related_name="entries")
    # A name and not a key, since a list may name a card that is yet to be imported.
    name = models.CharField(_("card"), max_length=500)
    max = models.PositiveIntegerField(_("most copies"), default=0, help_text=_("0 bans the card."))

    class Meta:
        ordering = ["pk"]
        verbose_name = _("ban list entry")
        verbose_name_plural = _("ban list entries")

    def __str__(self) -> str:
        return self.name
