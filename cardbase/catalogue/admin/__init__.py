from typing import Any

from django.contrib import admin
from django.http import HttpRequest
from django.utils.translation import gettext as _

from cardbase.accounts.admin_site import site
from cardbase.catalogue import models
from cardbase.catalogue.admin.guard import GameDataAdmin
from cardbase.catalogue.models.cards import TERM_LINKS


@admin.register(models.Game, site=site)
class GameAdmin(GameDataAdmin):
    list_display = ["name", "slug", "private", "hidden"]
    search_fields = ["name", "slug"]
    filter_horizontal = ["editors", "playtesters"]

    def get_readonly_fields(self, request: HttpRequest, obj: Any = None) -> list[str]:
        return ["slug"] if obj else []


class GamePartAdmin(GameDataAdmin):
    list_filter = ["game"]


class TermUserAdmin(GameDataAdmin):
    """Added in two steps, since the terms to choose from depend on the game."""

    first_fields: list[str]
    ordering = ["-pk"]

    def get_fields(self, request: HttpRequest, obj: Any = None) -> Any:
        return super().get_fields(request, obj) if obj else self.first_fields

    def response_add(self, request: HttpRequest, *args: Any, **options: Any) -> Any:
        if not request.POST.keys() & {"_addanother", "_popup"}:
            posted = request.POST.copy()
            posted["_continue"] = "1"
            request.POST = posted  # type: ignore[assignment]
        return super().response_add(request, *args, **options)


@admin.register(models.Card, site=site)
class CardAdmin(TermUserAdmin):
    first_fields = ["game", "name"]
    list_display = ["name", "game", "retired"]
    list_filter = ["game", "retired"]
    search_fields = ["name"]
    raw_id_fields = ["merged_into"]
    readonly_fields = ["changed_at"]
    filter_horizontal = ["types", "colors", "tribes", "keywords"]


@admin.register(models.Printing, site=site)
class PrintingAdmin(TermUserAdmin):
    first_fields = ["card"]
    list_display = ["card", "edition", "number", "artist"]
    list_filter = ["card__game"]
    list_select_related = ["card", "edition"]
    search_fields = ["card__name", "key"]
    raw_id_fields = ["card"]
    filter_horizontal = ["rarities"]


@admin.register(models.Wording, site=site)
class WordingAdmin(GameDataAdmin):
    list_display = ["card", "until"]
    list_filter = ["card__game"]
    search_fields = ["card__name"]
    raw_id_fields = ["card"]


@admin.register(*models.TERM_MODELS.values(), site=site)
class TermAdmin(GamePartAdmin):
    list_display = ["name", "game", "declared", "position"]
    search_fields = ["name"]

    def get_deleted_objects(self, objs: Any, request: HttpRequest) -> Any:
        """Django would take a term off its cards along with it."""
        field = next(name for name, model in models.TERM_MODELS.items() if model is self.model)
        users = TERM_LINKS.get(field, models.Printing)._default_manager
        counts = (
            (term, users.filter(**{str(self.opts.model_name): term}).count()) for term in objs
        )
        in_use = [
            _("Cards that carry “%(name)s”: %(count)s") % {"name": term, "count": count}
            for term, count in counts
            if count
        ]
        return ([], {}, set(), in_use) if in_use else super().get_deleted_objects(objs, request)


@admin.register(models.BanListEntry, site=site)
class BanListEntryAdmin(GameDataAdmin):
    list_display = ["name", "max", "banlist"]
    list_filter = ["banlist__game"]
    search_fields = ["name"]
    raw_id_fields = ["banlist"]


site.register(models.Format, GamePartAdmin, list_display=["slug", "name", "game", "extends"])
site.register(models.BanList, GamePartAdmin, list_display=["format", "since", "game"])
site.register(models.ExampleDeck, GamePartAdmin, list_display=["slug", "game"])
site.register(models.GameFile, GamePartAdmin, list_display=["path", "game"], search_fields=["path"])
