"""A game, and the revision that tells each process when its snapshot is out of date."""

import secrets
import tomllib
from collections.abc import Iterable, Iterator
from contextlib import contextmanager, suppress
from functools import lru_cache
from operator import attrgetter
from typing import Any, ClassVar, Self, TypeVar

from django.conf import settings
from django.db import models, transaction
from django.utils.translation import get_language
from django.utils.translation import gettext_lazy as _

from cardbase.catalogue.models.card_log import ALL_CARDS, log_cards
from cardbase.catalogue.wording.prose import Prose, prose_for_reader


def new_revision() -> str:
    # Random, because a counter would repeat itself after a rollback or a restored backup.
    return secrets.token_hex(8)


class GameQuerySet(models.QuerySet["Game"]):
    def update(self, **values: Any) -> int:
        return super().update(**{"revision": new_revision(), **values})


class Game(models.Model):
    slug = models.SlugField(_("slug"), unique=True)
    name = models.CharField(_("name"), max_length=200)
    language = models.CharField(_("language"), max_length=200, default="en")
    description = models.TextField(_("description"), blank=True)
    # TOML and not JSON, because PostgreSQL would reorder the fields and zones.
    definition = models.TextField(
        _("definition"),
        blank=True,
        help_text=_("The rest of game.toml: identity, fields, zones and set-up."),
    )
    how_to_play = models.TextField(_("how to play"), blank=True, help_text=_("Markdown."))
    layout = models.TextField(_("layout"), blank=True, help_text=_("The text of layout.toml."))
    private = models.BooleanField(
        _("private"), default=False, help_text=_("Only editors and playtesters can see the game.")
    )
    hidden = models.BooleanField(
        _("hidden"), default=False, help_text=_("Only the site's owner can see the game.")
    )
    editors = models.ManyToManyField(
        settings.AUTH_USER_MODEL, related_name="edited_games", blank=True, verbose_name=_("editors")
    )
    playtesters = models.ManyToManyField(
        settings.AUTH_USER_MODEL,
        related_name="playtested_games",
        blank=True,
        verbose_name=_("playtesters"),
    )
    import_choices = models.JSONField(_("remembered import choices"), default=dict, blank=True)
    revision = models.CharField(max_length=32, default=new_revision, editable=False)

    objects = GameQuerySet.as_manager()

    class Meta:
        ordering = ["pk"]
        verbose_name = _("game")
        verbose_name_plural = _("games")

    def __str__(self) -> str:
        return self.name

    def save(self, **options: Any) -> None:
        self.revision = new_revision()
        if options.get("update_fields") is not None:
            options["update_fields"] = {*options["update_fields"], "revision"}
        super().save(**options)

    @property
    def title(self) -> str:
        """The name, in the reader's language if the game gives it."""
        return _translations(self.definition).get(("names", get_language()), self.name)

    @property
    def introduction(self) -> Prose:
        given = _translations(self.definition).get(("descriptions", get_language()))
        return Prose(get_language(), given) if given else Prose(self.language, self.description)

    @property
    def rulebook(self) -> Prose:
        return prose_for_reader(self.how_to_play, self.language)


@lru_cache(maxsize=256)
def _translations(definition: str) -> dict[tuple[str, str], str]:
    """Read from the text, since a list of games has no need of their cards."""
    with suppress(ValueError, AttributeError):  # Opening the game reports what is wrong.
        tables = tomllib.loads(definition)
        keys = ("names", "descriptions")
        return {(key, code): text for key in keys for code, text in tables.get(key, {}).items()}
    return {}


def revise(game_ids: Iterable[int]) -> None:
    Game.objects.filter(pk__in=game_ids).update()


@contextmanager
def revising(game: Game) -> Iterator[None]:
    """One all-or-nothing change to a game, whose writes log the cards that they touch."""
    with transaction.atomic():
        # Writing to the game's row first makes other writers of this game wait their turn.
        revise([game.pk])
        yield
        revise([game.pk])
    game.refresh_from_db(fields=["revision"])


@contextmanager
def changing(game: Game) -> Iterator[None]:
    """One all-or-nothing change to a game in raw SQL, after which all its cards are read again."""
    with revising(game):
        yield
        log_cards(game.pk, ALL_CARDS)


_Part = TypeVar("_Part", bound="GamePart")


class GamePartQuerySet(models.QuerySet[_Part]):
    """Revises the game on the writes that skip a model's `save` and `delete`."""

    def update(self, **values: Any) -> int:
        with transaction.atomic():
            revise(self._game_ids())
            return super().update(**values)

    def delete(self) -> tuple[int, dict[str, int]]:
        with transaction.atomic():
            revise(self._game_ids())
            return super().delete()

    def bulk_create(self, objs: Iterable[_Part], *args: Any, **options: Any) -> list[_Part]:
        with transaction.atomic():
            parts = super().bulk_create(objs, *args, **options)
            revise({part.game_pk for part in parts})
            return parts

    def _game_ids(self) -> list[int]:
        path = self.model.GAME_PATH.replace(".", "__")
        return list(self.order_by().values_list(path, flat=True).distinct())


class GamePart(models.Model):
    """Anything that a snapshot holds. Each write revises the game in the same transaction."""

    GAME_PATH: ClassVar[str] = "game_id"

    objects: ClassVar[models.Manager[Self]] = GamePartQuerySet.as_manager()

    class Meta:
        abstract = True

    def save(self, **options: Any) -> None:
        with transaction.atomic():
            revise([self.game_pk])
            super().save(**options)

    def delete(self, *args: Any, **options: Any) -> tuple[int, dict[str, int]]:
        with transaction.atomic():
            revise([self.game_pk])
            return super().delete(*args, **options)

    @property
    def game_pk(self) -> int:
        return int(attrgetter(self.GAME_PATH)(self))


class ExampleDeck(GamePart):
    """Kept as text, since stored decks belong to an app that builds on this one."""

    game = models.ForeignKey(Game, models.CASCADE, related_name="example_decks")
    slug = models.CharField(_("slug"), max_length=200)
    text = models.TextField(_("decklist"))

    class Meta:
        ordering = ["slug"]
        constraints = [models.UniqueConstraint(fields=["game", "slug"], name="one_example_a_slug")]
        verbose_name = _("example deck")
        verbose_name_plural = _("example decks")

    def __str__(self) -> str:
        return self.slug


class GameFile(GamePart):
    """An image or a font, under its path in the game's folder. `media` holds the bytes."""

    game = models.ForeignKey(Game, models.CASCADE, related_name="files")
    path = models.CharField(_("path"), max_length=500)
    stored_name = models.CharField(_("stored name"), max_length=80)

    class Meta:
        ordering = ["path"]
        constraints = [models.UniqueConstraint(fields=["game", "path"], name="one_file_a_path")]
        verbose_name = _("file")
        verbose_name_plural = _("files")

    def __str__(self) -> str:
        return self.path
