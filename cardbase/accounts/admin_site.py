"""Django's admin, for the site's owner alone. Each app's `admin` module registers here."""

from collections.abc import Callable
from functools import wraps
from typing import TYPE_CHECKING, Any

from django.contrib import admin
from django.contrib.admin.options import TO_FIELD_VAR
from django.contrib.auth.views import redirect_to_login
from django.core.exceptions import BadRequest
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

    def admin_view(self, view: Callable[..., Any], cacheable: bool = False) -> Any:
        @wraps(view)
        def checked(request: HttpRequest, *args: Any, **parts: Any) -> Any:
            if _would_crash(request):
                raise BadRequest
            return view(request, *args, **parts)

        return super().admin_view(checked, cacheable)

    def login(self, request: HttpRequest, extra_context: Any = None) -> HttpResponse:
        """There is one place to sign in, so that whatever guards it guards the admin too."""
        if not request.user.is_authenticated:
            return redirect_to_login(request.GET.get("next") or reverse("admin:index"))
        if self.has_permission(request):
            return redirect("admin:index")
        text = _("Ask the site's owner to make this change.")
        return notice(request, str(_("Only the owner can do that")), str(text), 403)


def _would_crash(request: HttpRequest) -> bool:
    """Django's admin passes these values to the database unchecked."""
    sent = (request.GET, request.POST)
    texts = [request.path, *(text for part in sent for key in part for text in part.getlist(key))]
    return "\0" in "".join(texts) or any(part.get(TO_FIELD_VAR) == "" for part in sent)


class NoAdding:
    def has_add_permission(self, request: HttpRequest, obj: Model | None = None) -> bool:
        return False


site = OwnerSite()
