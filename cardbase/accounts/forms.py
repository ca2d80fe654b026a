from typing import TYPE_CHECKING

from django import forms
from django.contrib.auth import forms as auth
from django.utils.translation import gettext_lazy as _

from cardbase.accounts.models import SiteSettings, User

if TYPE_CHECKING:
    _NewUserForm = auth.BaseUserCreationForm[User]
    _UserForm = forms.ModelForm[User]
    _SiteForm = forms.ModelForm[SiteSettings]
else:
    _NewUserForm, _UserForm, _SiteForm = auth.BaseUserCreationForm, forms.ModelForm, forms.ModelForm

_EMAIL_HELP = _("Optional. It serves only to reset a forgotten password.")


class SignUpForm(_NewUserForm):
    class Meta:
        model = User
        fields = ["username", "email"]
        field_classes = {"username": auth.UsernameField}
        labels = {"email": _("E-mail address")}
        help_texts = {
            "username": _("Letters, digits and @ . + - _ only. Others can see it."),
            "email": _EMAIL_HELP,
        }


class SignInForm(auth.AuthenticationForm):
    error_messages = {
        **auth.AuthenticationForm.error_messages,
        "invalid_login": _("That username and password do not match an account. Try again."),
    }


class EmailForm(_UserForm):
    """It asks for the password, since whoever sets the address can reset that."""

    current_password = forms.CharField(
        label=_("Current password"),
        strip=False,
        widget=forms.PasswordInput({"autocomplete": "current-password"}),
    )

    class Meta:
        model = User
        fields = ["email"]
        labels = {"email": _("E-mail address")}
        help_texts = {"email": _EMAIL_HELP}

    def clean_current_password(self) -> str:
        password: str = self.cleaned_data["current_password"]
        if not self.instance.check_password(password):
            raise forms.ValidationError(_("That is not your password. Try again."))
        return password


class SiteSettingsForm(_SiteForm):
    class Meta:
        model = SiteSettings
        fields = ["sign_up_open"]
