"""The settings of one account, and those of the whole site."""

from django.contrib import messages
from django.contrib.auth.decorators import login_required
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils.translation import gettext as _
from django.views.decorators.debug import sensitive_post_parameters

from cardbase.accounts.forms import EmailForm, SiteSettingsForm
from cardbase.accounts.models import SiteSettings, User
from cardbase.accounts.views.notices import notice


@sensitive_post_parameters()
@login_required
def account_page(request: HttpRequest) -> HttpResponse:
    user = User.objects.get(username=request.user.get_username())  # The form alters its copy.
    form = EmailForm(request.POST if request.method == "POST" else None, instance=user)
    if form.is_valid():
        user.save(update_fields=["email"])
        messages.success(request, _("Saved."))
        return redirect("accounts:account")
    return render(request, "accounts/account.html", {"form": form})


@login_required
def site_page(request: HttpRequest) -> HttpResponse:
    if not request.user.is_superuser:
        text = _("Ask the site's owner to change its settings.")
        return notice(request, _("This page is the owner's"), text, 403)
    posted = request.POST if request.method == "POST" else None
    form = SiteSettingsForm(posted, instance=SiteSettings.current())
    if form.is_valid():
        form.save()
        messages.success(request, _("Saved."))
        return redirect("accounts:site")
    return render(request, "accounts/site.html", {"form": form})
