"""Django's own password views, with our pages."""

from typing import Any

from django.conf import settings
from django.contrib import messages
from django.contrib.auth import views as auth
from django.http import HttpRequest, HttpResponse, HttpResponseBase
from django.urls import reverse_lazy
from django.utils.translation import gettext as _

from cardbase.accounts.views.notices import notice
from cardbase.core.rates import costly


@costly
class ChangePassword(auth.PasswordChangeView):
    template_name = "accounts/password.html"
    success_url = reverse_lazy("accounts:account")

    def form_valid(self, form: Any) -> HttpResponse:
        messages.success(self.request, _("Password changed. Your other browsers are signed out."))
        return super().form_valid(form)


@costly
class AskForReset(auth.PasswordResetView):
    template_name = "accounts/reset.html"
    subject_template_name = "accounts/reset_subject.txt"
    email_template_name = "accounts/reset_mail.txt"
    success_url = reverse_lazy("accounts:sign_in")

    def dispatch(self, request: HttpRequest, *args: Any, **kwargs: Any) -> HttpResponseBase:
        if not settings.EMAIL_HOST:
            text = _(
                "This site sends no e-mail. Ask its owner, who can set a new password for you "
                "with the command “cardbase changepassword USERNAME”."
            )
            return notice(request, _("Forgot your password?"), text)
        return super().dispatch(request, *args, **kwargs)

    def form_valid(self, form: Any) -> HttpResponse:
        sent = _(
            "If an account has that address, a link is on its way to it. "
            "If none comes, ask the site's owner."
        )
        messages.success(self.request, sent)
        return super().form_valid(form)


class ResetPassword(auth.PasswordResetConfirmView):
    template_name = "accounts/reset_confirm.html"
    success_url = "/"
    post_reset_login = True
    post_reset_login_backend = settings.AUTHENTICATION_BACKENDS[-1]

    def form_valid(self, form: Any) -> HttpResponse:
        messages.success(self.request, _("Your new password is set, and you are signed in."))
        return super().form_valid(form)
