"""The page on which people make and revoke their API tokens."""

from typing import cast

from django import forms
from django.contrib import messages
from django.contrib.auth.decorators import login_required
from django.db import transaction
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy
from django.views.decorators.cache import never_cache
from django.views.decorators.debug import sensitive_post_parameters
from django.views.decorators.http import require_http_methods, require_POST

from cardbase.accounts.models import ApiToken, User
from cardbase.accounts.repeats import made_already
from cardbase.accounts.tokens import issue_token


class TokenForm(forms.ModelForm):  # type: ignore[type-arg]
    class Meta:
        model = ApiToken
        fields = ["name"]
        labels = {"name": gettext_lazy("What will use it?")}


@sensitive_post_parameters()
@require_http_methods(["GET", "HEAD", "POST"])
@never_cache
@login_required
def token_page(request: HttpRequest) -> HttpResponse:
    """A new secret is shown without a redirect, which would have to store it somewhere."""
    user, secret = cast(User, request.user), ""
    form = TokenForm(request.POST if request.method == "POST" else None)
    if form.is_valid():
        secret, form = _issue_once(request, user, form.cleaned_data["name"]), TokenForm()
    tokens = user.api_tokens.all()
    newest = max((token.pk for token in tokens), default=0)
    context = {"form": form, "secret": secret, "tokens": tokens, "newest": newest}
    return render(request, "accounts/tokens.html", context)


@transaction.atomic
def _issue_once(request: HttpRequest, user: User, name: str) -> str:
    if not made_already(request, user.api_tokens.filter(name=name)):
        return issue_token(user, name)
    text = _(
        "The token “%(name)s” is made already, and is shown only once. "
        "If you did not copy it, revoke it and make another."
    )
    messages.warning(request, text % {"name": name})
    return ""


@require_POST
@login_required(redirect_field_name=None)
def revoke(request: HttpRequest, token_id: int) -> HttpResponse:
    token = get_object_or_404(ApiToken, pk=token_id, user=request.user)
    token.delete()
    messages.success(request, _("The token “%(name)s” no longer works.") % {"name": token.name})
    return redirect("accounts:tokens")
