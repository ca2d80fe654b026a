"""Django's admin, for the site's owner alone. Each app's `admin` module registers here."""

from typing import TYPE_CHECKING, Any

from django.contrib import admin
from django.contrib.auth.views import redirect_to_login
from django.db.models import Model
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.urls import reverse
from django.utils.translation import gettext_lazy as _

from cardbase.accounts.views.notices import notice

# Django's class takes type arguments only in its stubs.
if TYPE_CHECKING:
    ModelAdmin = admin.ModelAdmin[Any]
else:
    ModelAdmin = admin.ModelAdmin


class OwnerSite(admin.AdminSite):
    site_header = site_title = _("Cardbase admin")

    def has_permission(self, request: HttpRequest) -> bool:
        return request.user.is_active and request.user.is_superuser

    def login(self, request: HttpRequest, extra_context: Any = None) -> HttpResponse:
        """There is one place to sign in, so that whatever guards it guards the admin too."""
        if not request.user.is_authenticated:
            return redirect_to_login(request.GET.get("next") or reverse("admin:index"))
        if self.has_permission(request):
            return redirect("admin:index")
        text = _("Ask the site's owner to make this change.")
        return notice(request, str(_("Only the owner can do that")), str(text), 403)


class NoAdding:
    def has_add_permission(self, request: HttpRequest, obj: Model | None = None) -> bool:
        return False


site = OwnerSite()
