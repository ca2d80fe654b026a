"""The ban list editor's one form. The draft travels in it, so the server keeps nothing."""

from typing import Any

from django import forms
from django.utils.translation import gettext_lazy as _

from cardbase.spreadsheets.card_rows.cells import MOST_COPIES
from cardbase.workshop.banlists.drafts import LONGEST_NAME


def limit_field(**options: Any) -> forms.IntegerField:
    return forms.IntegerField(min_value=0, max_value=MOST_COPIES, **options)


class BanListForm(forms.Form):
    since = forms.DateField(label=_("In force from"))
    copied = forms.DateField(required=False)  # The day whose list a new one is a copy of.
    entries = forms.JSONField(required=False)
    name = forms.CharField(label=_("Card"), required=False, max_length=LONGEST_NAME)
    max = limit_field(label=_("Most copies"), required=False)
    pasted = forms.CharField(label=_("Paste a list"), required=False)
    upload = forms.FileField(label=_("Or upload one"), required=False)
    replace = forms.BooleanField(required=False)

    def clean_entries(self) -> dict[str, int]:
        entries = self.cleaned_data["entries"] or {}
        if not isinstance(entries, dict):
            raise forms.ValidationError(_("The draft cannot be read. Open the list again."))
        names = forms.CharField(max_length=LONGEST_NAME)
        return {names.clean(name): limit_field().clean(most) for name, most in entries.items()}
