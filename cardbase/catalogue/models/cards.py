from collections.abc import Iterable, Sequence
from typing import Any, ClassVar, Self, TypeVar

from django.db import models, transaction
from django.db.models.signals import m2m_changed
from django.utils import timezone
from django.utils.translation import gettext_lazy as _

from cardbase.catalogue.models.card_log import ALL_CARDS, MOST_LISTED, log_cards, log_rows
from cardbase.catalogue.models.games import Game, GamePart, GamePartQuerySet, revise
from cardbase.catalogue.models.terms import CardType, Color, Edition, Keyword, Rarity, Tribe

_Part = TypeVar("_Part", bound="CardPart")


class CardPartQuerySet(GamePartQuerySet[_Part]):
    def update(self, **values: Any) -> int:
        with transaction.atomic():
            games = self._log()
            # Printings may move to any card.
            for game_id in games if values.keys() & {"card", "card_id"} else ():
                log_cards(game_id, ALL_CARDS)
            return models.QuerySet.update(self, **values)

    def delete(self) -> tuple[int, dict[str, int]]:
        with transaction.atomic():
            self._log()
            return models.QuerySet.delete(self)

    def bulk_create(self, objs: Iterable[_Part], *args: Any, **options: Any) -> list[_Part]:
        with transaction.atomic():
            parts = super().bulk_create(objs, *args, **options)
            for game_id in {part.game_pk for part in parts}:
                log_cards(game_id, ALL_CARDS)
            return parts

    def _log(self) -> list[int]:
        """Revise these rows' games, whose ids it gives, and log their cards."""
        revise(games := self._game_ids())
        log_rows(self, CARD_PATHS[self.model])
        return games


class CardPart(GamePart):
    """A card or a printing. Each write also logs its card."""

    objects: ClassVar[models.Manager[Self]] = CardPartQuerySet.as_manager()

    class Meta:
        abstract = True

    def save(self, **options: Any) -> None:
        with transaction.atomic():
            if self.pk and isinstance(self, Printing):
                # The card that it leaves changes too.
                revise([self.game_pk])
                log_rows(Printing.objects.filter(pk=self.pk).exclude(card=self.card_id), "card__")
            super().save(**options)
            log_written(type(self), "pk", [self.pk])

    def delete(self, *args: Any, **options: Any) -> tuple[int, dict[str, int]]:
        with transaction.atomic():
            revise([self.game_pk])
            log_written(type(self), "pk", [self.pk])
            return models.Model.delete(self, *args, **options)


class Card(CardPart):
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


class Printing(CardPart):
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
    # The `x`, `y` and `zoom` of its art, which hold as long as that is still the `art` named here.
    framing = models.JSONField(default=dict, blank=True, editable=False)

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

# For each table that a snapshot's cards are read from, the way from a row to its card.
CARD_PATHS: dict[type[models.Model], str] = {
    **dict.fromkeys((Printing, *TERM_LINKS.values()), "card__"),
    Card: "",
    TERM_LINKS["rarity"]: "printing__card__",
}


def log_written(model: type[models.Model], column: str, ids: Sequence[int]) -> None:
    """Log the cards of the rows that have these ids in `column`. They are all of one game."""
    if model not in CARD_PATHS or not ids:
        return
    path, rows = CARD_PATHS[model], model._base_manager.all()
    if len(ids) <= MOST_LISTED:
        log_rows(rows.filter(**{f"{column}__in": ids}), path)
        return
    rows = rows.filter(**{f"{column}__range": (min(ids), max(ids))})
    game = rows.filter(**{column: ids[0]}).values(f"{path}game_id")[:1]
    log_rows(rows.filter(**{f"{path}game_id": game}), path)


def _revise_linked_game(instance: GamePart, action: str, **_: Any) -> None:
    if not action.startswith("post_"):
        return
    revise([instance.game_pk])
    if isinstance(instance, CardPart):
        log_written(type(instance), "pk", [instance.pk])
    else:  # From the term's side.
        log_cards(instance.game_pk, ALL_CARDS)


for _link in TERM_LINKS.values():
    m2m_changed.connect(_revise_linked_game, sender=_link)
