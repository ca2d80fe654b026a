"""What the admin's forms check, beyond what the models' columns do."""

import json
import math
from collections.abc import Callable
from typing import Any

from django import forms
from django.utils.translation import gettext_lazy as _

from cardbase.catalogue.models import Card, Term
from cardbase.catalogue.snapshots.documents import check_document
from cardbase.core.problems import describe_problem
from rules import InputError
from rules.model.terms import HEX


def _is_words(value: object) -> bool:
    return isinstance(value, list) and all(isinstance(each, str) and each for each in value)


def _is_names(value: object) -> bool:
    return isinstance(value, dict) and _is_words(list(value.values()))


def _is_values(value: object) -> bool:
    return isinstance(value, dict) and all(map(_is_value, value.values()))


def _is_value(value: object) -> bool:
    if isinstance(value, int | float):
        return abs(value) < 1e15 and math.isfinite(value)
    return value is None or isinstance(value, str) or _is_words(value)


_WORDS = (list, _is_words, _('Write a list of texts, such as ["One", "Two"].'))
# By column: its blank value, the test of its shape, and what to say when that fails.
_SHAPES: dict[str, tuple[Callable[[], object], Callable[[object], bool], Any]] = {
    "aliases": _WORDS,
    "beats": _WORDS,
    "tribes": _WORDS,
    "names": (dict, _is_names, _('Write names by language, such as {"es": "Rojo"}.')),
    "values": (
        dict,
        _is_values,
        _('Write numbers, texts or lists of texts by field, such as {"cost": 3}.'),
    ),
    "import_choices": (dict, lambda value: isinstance(value, dict), _("Write a JSON object.")),
}


class _Decoder(json.JSONDecoder):
    """Django's field expects this one error, but huge numbers and deep nesting raise others."""

    def decode(self, s: str, *args: Any) -> Any:
        try:
            return super().decode(s, *args)
        except (ValueError, RecursionError) as error:
            raise json.JSONDecodeError(str(error), s, 0) from None


class GameDataForm(forms.ModelForm):  # type: ignore[type-arg]
    refusal: list[str] = []  # Why this very submission was rolled back.

    def __init__(self, *args: Any, **options: Any) -> None:
        super().__init__(*args, **options)
        for field in self.fields.values():
            if isinstance(field, forms.JSONField):
                field.decoder = _Decoder
        if self.instance.pk is None:
            return
        # A row stays in its game. Disabled and not read-only, so that uniqueness is still checked.
        for name in self.fields.keys() & {"game", "card", "banlist"}:
            self.fields[name].disabled = True
        for field in self.fields.values():
            if not isinstance(field, forms.ModelChoiceField) or field.queryset is None:
                continue
            if issubclass(field.queryset.model, Term | Card) and not field.disabled:
                field.queryset = field.queryset.filter(game=self.instance.game_pk)

    def clean(self) -> dict[str, Any]:
        super().clean()
        for name, field in self.fields.items():
            if isinstance(text := self.cleaned_data.get(name), str):
                try:
                    check_document(text)
                except InputError as error:
                    self.add_error(name, describe_problem(error.problems[0]))
            if isinstance(field, forms.JSONField) and name in _SHAPES and name in self.cleaned_data:
                blank, fits, advice = _SHAPES[name]
                if self.cleaned_data[name] is None:
                    self.cleaned_data[name] = blank()
                elif not fits(self.cleaned_data[name]):
                    self.add_error(name, advice)
        for sentence in self.refusal:
            self.add_error(None, sentence)
        return self.cleaned_data

    def clean_hex(self) -> str:
        code: str = self.cleaned_data["hex"]
        if code and not HEX.fullmatch(code):
            raise forms.ValidationError(_("Write a colour such as #b3372f."))
        return code

    def clean_merged_into(self) -> Card | None:
        target: Card | None = self.cleaned_data["merged_into"]
        changed = "merged_into" in self.changed_data
        if changed and target and (target == self.instance or target.merged_into_id):
            raise forms.ValidationError(_("Choose another card, and one that is not merged."))
        return target
