"""Who may read a deck, and the notes that they read with it."""

from typing import Any

from django import forms
from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.utils.translation import gettext as _
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_http_methods

from cardbase.catalogue.access import is_public
from cardbase.core.problems import describe_problem
from decks.access import get_own_deck
from decks.display.outline import Outline
from decks.models import NOTES_LENGTH, Visibility
from decks.store.changes import apply_change
from decks.store.checking import check_stored
from decks.store.steps import SetNotes, Share, Step
from rules import InputError


class NotesField(forms.CharField):
    def to_python(self, value: Any) -> str:
        """Browsers send each line break as two characters, but count it as one."""
        return (super().to_python(value) or "").replace("\r\n", "\n")


class ShareForm(forms.Form):
    """It carries the values that it was shown with, so that a stale tab undoes nothing."""

    visibility = forms.ChoiceField(choices=Visibility, show_hidden_initial=True)
    notes = NotesField(required=False, strip=False, show_hidden_initial=True)

    def steps(self) -> list[Step]:
        wanted: dict[str, Step] = {
            "visibility": Share(visibility=self.cleaned_data["visibility"]),
            "notes": SetNotes(notes=self.cleaned_data["notes"]),
        }
        return [step for name, step in wanted.items() if name in self.changed_data]


@require_http_methods(["GET", "HEAD", "POST"])
@never_cache
def share(request: HttpRequest, public_id: str) -> HttpResponse:
    deck = get_own_deck(request, public_id)
    initial = {"visibility": deck.visibility, "notes": deck.notes}
    form = ShareForm(request.POST if request.method == "POST" else None, initial=initial)
    if form.is_valid():
        try:
            if steps := form.steps():
                apply_change(deck, steps)
        except InputError as error:
            form.add_error(None, forms.ValidationError(list(map(describe_problem, error.problems))))
        else:
            messages.success(request, _("Saved."))
            return redirect("decks:share", public_id)
    context = {
        "game": deck.game,
        "game_is_public": is_public(deck.game),
        "deck": deck,
        "outline": Outline(check_stored(deck)),
        "form": form,
        "first_shown": {key: request.POST.get(f"initial-{key}", initial[key]) for key in initial},
        "link": request.build_absolute_uri(reverse("decks:public", args=[public_id])),
        "notes_length": NOTES_LENGTH,
    }
    return render(request, "decks/library/share.html", context, status=422 if form.errors else 200)
