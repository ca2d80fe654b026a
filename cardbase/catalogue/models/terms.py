from django.db import models
from django.utils.translation import gettext_lazy as _

from cardbase.catalogue.models.games import Game, GamePart


class Term(GamePart):
    """The columns are named after the keys of a term's table in game.toml."""

    game = models.ForeignKey(Game, models.CASCADE, related_name="+")
    name = models.CharField(_("name"), max_length=200)
    aliases = models.JSONField(_("aliases"), default=list, blank=True)
    names = models.JSONField(_("names in other languages"), default=dict, blank=True)
    description = models.TextField(_("description"), blank=True)
    hex = models.CharField(_("colour code"), max_length=7, blank=True)
    declared = models.BooleanField(
        _("declared"), default=True, help_text=_("Off for a term that only an import brought.")
    )
    position = models.PositiveIntegerField(_("position"), default=0)

    class Meta:
        abstract = True
        ordering = ["position", "pk"]
        constraints = [
            models.UniqueConstraint(fields=["game", "name"], name="one_%(class)s_a_name")
        ]

    def __str__(self) -> str:
        return self.name


class CardType(Term):
    class Meta(Term.Meta):
        verbose_name = _("card type")
        verbose_name_plural = _("card types")


class Color(Term):
    theme = models.TextField(_("theme"), blank=True)
    strengths = models.TextField(_("strengths"), blank=True)
    weaknesses = models.TextField(_("weaknesses"), blank=True)
    beats = models.JSONField(_("beats"), default=list, blank=True)
    tribes = models.JSONField(_("tribes"), default=list, blank=True)

    class Meta(Term.Meta):
        verbose_name = _("colour")
        verbose_name_plural = _("colours")


class Tribe(Term):
    class Meta(Term.Meta):
        verbose_name = _("tribe")
        verbose_name_plural = _("tribes")


class Keyword(Term):
    class Meta(Term.Meta):
        verbose_name = _("keyword")
        verbose_name_plural = _("keywords")


class Rarity(Term):
    class Meta(Term.Meta):
        verbose_name = _("rarity")
        verbose_name_plural = _("rarities")


class Edition(Term):
    code = models.CharField(_("code"), max_length=200, blank=True)
    block = models.CharField(
        _("block"), max_length=200, blank=True, help_text=_("Blank for a block of its own.")
    )

    class Meta(Term.Meta):
        verbose_name = _("edition")
        verbose_name_plural = _("editions")


TERM_MODELS: dict[str, type[Term]] = {
    "type": CardType,
    "color": Color,
    "tribe": Tribe,
    "keyword": Keyword,
    "rarity": Rarity,
    "edition": Edition,
}
