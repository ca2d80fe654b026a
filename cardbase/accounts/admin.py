from django.contrib import admin
from django.contrib.auth import admin as auth
from django.http import HttpRequest
from django.utils.translation import gettext_lazy as _

from cardbase.accounts.admin_site import ModelAdmin, NoAdding, site
from cardbase.accounts.models import ApiToken, Invitation, SiteSettings, User


@admin.register(User, site=site)
class UserAdmin(auth.UserAdmin):  # type: ignore[type-arg]
    # The site has no use for Django's staff, groups or permissions.
    fieldsets = [
        (None, {"fields": ["username", "password", "email"]}),
        (_("Permissions"), {"fields": ["is_active", "is_superuser"]}),
        (_("Important dates"), {"fields": ["last_login", "date_joined"]}),
    ]
    list_display = ["username", "email", "is_active", "is_superuser"]
    list_filter = ["is_active", "is_superuser"]


@admin.register(SiteSettings, site=site)
class SiteSettingsAdmin(ModelAdmin):
    def has_add_permission(self, request: HttpRequest) -> bool:
        return not SiteSettings.objects.exists()

    def has_delete_permission(self, request: HttpRequest, obj: SiteSettings | None = None) -> bool:
        return False


@admin.register(Invitation, site=site)
class InvitationAdmin(ModelAdmin):
    list_display = ["game", "created_by", "created_at"]
    raw_id_fields = ["created_by"]


@admin.register(ApiToken, site=site)
class ApiTokenAdmin(NoAdding, ModelAdmin):
    """A token is made on its user's own page, the only place that ever shows it."""

    list_display = ["name", "user", "created_at", "last_used_at"]
    readonly_fields = ["user", "created_at", "last_used_at"]
    search_fields = ["name", "user__username"]
