from typing import Any

from django.db import models
from django.db.models.signals import m2m_changed
from django.utils import timezone
from django.utils.translation import gettext_lazy as _

from cardbase.catalogue.models.games import Game, GamePart, revise
from cardbase.catalogue.models.terms import CardType, Color, Edition, Keyword, Rarity, Tribe


class Card(GamePart):
    game = models.ForeignKey(Game, models.CASCADE, related_name="cards")
    name = models.CharField(_("name"), max_length=200)
    aliases = models.JSONField(_("aliases"), default=list, blank=True)
    types = models.ManyToManyField(CardType, blank=True, verbose_name=_("types"))
    colors = models.ManyToManyField(Color, blank=True, verbose_name=_("colours"))
    tribes = models.ManyToManyField(Tribe, blank=True, verbose_name=_("tribes"))
    keywords = models.ManyToManyField(Keyword, blank=True, verbose_name=_("keywords"))
    text = models.TextField(_("text"), blank=True)
    # A value outlives its field, so that removing a field from the game loses nothing.
    values = models.JSONField(_("the game's own fields"), default=dict, blank=True)
    retired = models.BooleanField(_("retired"), default=False)
    merged_into = models.ForeignKey(
        "self", models.RESTRICT, null=True, blank=True, verbose_name=_("merged into")
    )
    changed_at = models.DateTimeField(_("added or reworded"), default=timezone.now)

    class Meta:
        verbose_name = _("card")
        verbose_name_plural = _("cards")

    def __str__(self) -> str:
        return self.name


class Printing(GamePart):
    GAME_PATH = "card.game_id"

    card = models.ForeignKey(Card, models.CASCADE, related_name="printings")
    edition = models.ForeignKey(
        Edition, models.RESTRICT, null=True, blank=True, verbose_name=_("edition")
    )
    key = models.CharField(_("id in the sheet"), max_length=200, blank=True)
    number = models.CharField(_("number"), max_length=200, blank=True)
    rarities = models.ManyToManyField(Rarity, blank=True, verbose_name=_("rarities"))
    artist = models.TextField(_("artist"), blank=True)
    flavor = models.TextField(_("flavour text"), blank=True)
    art = models.CharField(_("art"), max_length=500, blank=True)
    image = models.CharField(_("finished image"), max_length=500, blank=True)
    copies = models.PositiveIntegerField(_("copies in the box"), default=1)
    values = models.JSONField(_("the game's own fields"), default=dict, blank=True)
    # By field name, a cell as it was typed and the plain text of the value that it gave.
    written = models.JSONField(default=dict, blank=True, editable=False)
    position = models.PositiveIntegerField(_("position"), default=0)

    class Meta:
        verbose_name = _("printing")
        verbose_name_plural = _("printings")

    def __str__(self) -> str:
        return " ".join(str(part) for part in (self.card, self.edition, self.number) if part)


class Wording(models.Model):
    """What a card said before it was changed."""

    card = models.ForeignKey(Card, models.CASCADE, related_name="wordings")
    until = models.DateTimeField(_("until"), default=timezone.now)
    # By field name, the old value of each field that changed, with null for a blank.
    values = models.JSONField(_("earlier values"))

    class Meta:
        ordering = ["-until", "-pk"]
        verbose_name = _("earlier wording")
        verbose_name_plural = _("earlier wordings")

    def __str__(self) -> str:
        return f"{self.card} ({self.until:%Y-%m-%d})"


# The table that links each terms field. The order of its rows is the order of the terms.
TERM_LINKS: dict[str, type[models.Model]] = {
    "type": Card.types.through,
    "color": Card.colors.through,
    "tribe": Card.tribes.through,
    "keyword": Card.keywords.through,
    "rarity": Printing.rarities.through,
}


def _revise_linked_game(instance: GamePart, action: str, **_: Any) -> None:
    if action.startswith("post_"):
        revise([instance.game_pk])


for _link in TERM_LINKS.values():
    m2m_changed.connect(_revise_linked_game, sender=_link)
