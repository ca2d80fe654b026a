"""Making an account, and signing in to one."""

from typing import TYPE_CHECKING, Any

from django.conf import settings
from django.contrib import messages
from django.contrib.auth import login
from django.contrib.auth.views import LoginView, RedirectURLMixin
from django.db import IntegrityError, transaction
from django.http import HttpRequest, HttpResponse, HttpResponseBase, HttpResponseRedirect
from django.utils.decorators import method_decorator
from django.utils.translation import gettext as _
from django.views.decorators.cache import never_cache
from django.views.decorators.debug import sensitive_post_parameters
from django.views.generic import FormView

from cardbase.accounts import ownership
from cardbase.accounts.forms import SignInForm, SignUpForm
from cardbase.accounts.models import USERNAME_TAKEN, SiteSettings, User
from cardbase.accounts.views.notices import notice
from cardbase.core.rates import costly

if TYPE_CHECKING:
    _FormView = FormView[SignUpForm]
else:
    _FormView = FormView


@costly
class SignIn(LoginView):
    form_class = SignInForm
    template_name = "accounts/sign_in.html"

    def get_context_data(self, **more: Any) -> dict[str, Any]:
        return super().get_context_data(sign_up_open=SiteSettings.current().sign_up_open, **more)


@costly
@method_decorator([sensitive_post_parameters(), never_cache], name="dispatch")
class NewAccount(RedirectURLMixin, _FormView):
    """Makes an account and signs in to it. Subclasses say who may."""

    form_class = SignUpForm
    next_page = "/"

    def admit(self, user: User) -> HttpResponse | None:
        """Store the user, or give the page that says why not."""
        user.save()
        return None

    def get_context_data(self, **more: Any) -> dict[str, Any]:
        return super().get_context_data(next=self.get_redirect_url(), **more)

    def form_valid(self, form: SignUpForm) -> HttpResponse:
        user = form.save(commit=False)
        try:
            with transaction.atomic():
                refusal = self.admit(user)
        except IntegrityError:  # Someone took the name after the form had checked it.
            form.add_error("username", USERNAME_TAKEN)
            return self.form_invalid(form)
        if refusal:
            return refusal
        login(self.request, user, settings.AUTHENTICATION_BACKENDS[-1])
        return HttpResponseRedirect(self.get_success_url())


class SignUp(NewAccount):
    template_name = "accounts/sign_up.html"

    def dispatch(self, request: HttpRequest, *args: Any, **kwargs: Any) -> HttpResponseBase:
        if not SiteSettings.current().sign_up_open:
            text = _("Ask a game's editor for an invitation link. You can build decks without one.")
            return notice(request, _("Sign-up is closed"), text, 403)
        return super().dispatch(request, *args, **kwargs)


class CreateOwner(NewAccount):
    template_name = "accounts/owner.html"

    def dispatch(self, request: HttpRequest, *args: Any, **kwargs: Any) -> HttpResponseBase:
        if not ownership.is_on_offer(kwargs["owner_key"]):
            return self._spent()
        return super().dispatch(request, *args, **kwargs)

    def admit(self, user: User) -> HttpResponse | None:
        if not ownership.save_as_owner(user, self.kwargs["owner_key"]):
            return self._spent()
        welcome = _("You own this site. Its settings are under Account, and a game's under Manage.")
        messages.success(self.request, welcome)
        return None

    def _spent(self) -> HttpResponse:
        text = _("It works only once. Until the site has an owner, each start prints it again.")
        return notice(self.request, _("This link is used or mistyped"), text, 404)
