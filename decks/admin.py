"""Decks are only read here: they change through `apply_change`, which keeps their logs whole."""

from django.contrib import admin
from django.db.models import Model
from django.http import HttpRequest

from cardbase.accounts.admin_site import ModelAdmin, NoAdding, site
from decks.models import Change, Deck, DuplexOffset, Entry, PrintRecord, UnknownLine


class ReadOnlyAdmin(NoAdding, ModelAdmin):
    def has_change_permission(self, request: HttpRequest, obj: Model | None = None) -> bool:
        return False

    def has_delete_permission(self, request: HttpRequest, obj: Model | None = None) -> bool:
        """Only with the whole deck or its owner. Django asks for each row that would go."""
        page = request.resolver_match.url_name if request.resolver_match else None
        return (page or "").startswith(("decks_deck_", "accounts_user_"))


@admin.register(Deck, site=site)
class DeckAdmin(ReadOnlyAdmin):
    list_display = ["name", "game", "format", "owner", "visibility", "changed_at"]
    list_filter = ["game", "visibility"]
    list_select_related = ["game", "owner"]
    search_fields = ["name", "public_id", "owner__username"]
    view_on_site = False


class DeckPartAdmin(ReadOnlyAdmin):
    search_fields = ["deck__name", "deck__public_id"]
    ordering = ["-pk"]


site.register(Entry, DeckPartAdmin, list_display=["card", "count", "zone", "deck"])
site.register(UnknownLine, DeckPartAdmin, list_display=["text", "reason", "deck"])
site.register(Change, DeckPartAdmin, list_display=["deck", "version", "role", "made_at"])


class RememberedAdmin(ReadOnlyAdmin):
    def has_delete_permission(self, request: HttpRequest, obj: Model | None = None) -> bool:
        return True


site.register(PrintRecord, RememberedAdmin, list_display=["game", "subject", "owner", "printed_at"])
site.register(DuplexOffset, RememberedAdmin, list_display=["owner", "x", "y"])
