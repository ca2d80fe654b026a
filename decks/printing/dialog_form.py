"""Makes the print dialog's controls from the options. `read_order` is what checks them."""

from collections.abc import Mapping
from typing import Any

from django import forms
from django.http import QueryDict
from django.utils.translation import gettext_lazy as _
from django.utils.translation import pgettext_lazy

from cardbase.printing.sheets.options import CARD_SIZES, NAMED_SIZES, NO, PAPERS
from decks.printing.options import OPTIONS, Option, forms_of
from decks.printing.orders import OFFSETS

_CUSTOM = "custom"
_SIZE_LABELS = {
    "letter": pgettext_lazy("paper size", "Letter"),
    "legal": pgettext_lazy("paper size", "Legal"),
    "standard": pgettext_lazy("card size", "Standard"),
    "poker": _("Poker"),
    "bridge": _("Bridge"),
    "mini": _("Mini"),
    "tarot": _("Tarot"),
    "sleeve": _("For sleeves"),
}


def _text(label: Any, widget: type[forms.Widget] = forms.TextInput, **attrs: str) -> forms.Field:
    return forms.CharField(label=label, required=False, widget=widget(attrs))


def _control(option: Option, menu: Mapping[str, object]) -> forms.Field:
    if menu:
        return forms.ChoiceField(label=option.label, choices=list(menu.items()), required=False)
    if option.kind is bool:
        return forms.BooleanField(label=option.label, required=False)
    if option.kind is float:
        least, most = map(str, option.limits)
        return _text(option.label, forms.NumberInput, min=least, max=most, step="any")
    return _text(option.label, forms.NumberInput if option.kind is int else forms.TextInput)


def _sizes(sizes: Mapping[str, tuple[float, float]]) -> dict[str, object]:
    named = {
        name: f"{_SIZE_LABELS.get(name, name.upper())} ({width:g} × {height:g})"
        for name, (width, height) in sizes.items()
    }
    return {**named, _CUSTOM: _("Custom size")}


def _controls(editions: Mapping[str, str]) -> dict[str, forms.Field]:
    menus: dict[str, Mapping[str, object]] = {
        "edition": {"": _("None"), **editions},
        "shop": {"": _("None"), **OPTIONS["shop"].menu},
        "paper": _sizes(PAPERS),
        "card": {"": _("The game's own"), **_sizes(CARD_SIZES)},
    }
    return {
        **{name: _control(o, menus.get(name, o.menu)) for name, o in OPTIONS.items()},
        "cards": _text(OPTIONS["cards"].label, forms.Textarea, rows="3"),
        "since": _text(OPTIONS["since"].label, type="date"),
        "base_url": _text(OPTIONS["base_url"].label, placeholder="C:\\Cardbase"),
        "addresses": _text(
            OPTIONS["addresses"].label, forms.Textarea, rows="2", placeholder="deck-1.jpg https://…"
        ),
        "every": forms.BooleanField(label=_("Every card once"), required=False),
        "paper_size": _text(_("Paper size, mm"), placeholder="200x300"),
        "card_size": _text(_("Card size, mm"), placeholder="59x86"),
    }


def dialog_form(
    address: QueryDict, editions: Mapping[str, str], offset: tuple[float, float]
) -> forms.Form:
    usual = {name: f"{o.default:g}" for name, o in OPTIONS.items() if o.kind in (int, float)}
    usual |= {name: o.default for name, o in OPTIONS.items() if o.kind is str and o.default}
    shown: dict[str, object] = {
        **usual,
        **{name: f"{mm:g}" for name, mm in zip(OFFSETS, offset, strict=True)},
        **{name: address[name] for name in address if address[name]},
    }
    for name, named in NAMED_SIZES.items():
        shown[name] = size = str(shown.get(name, "")).lower()
        if size not in (*named, "", _CUSTOM):
            shown |= {name: _CUSTOM, f"{name}_size": size}
    form = forms.Form(initial=shown, label_suffix="")
    form.fields = _controls(editions)
    for name, field in form.fields.items():
        forms_for = ",".join(forms_of(name.removesuffix("_size")))
        field.widget.attrs |= {"data-forms": forms_for, "data-usual": usual.get(name, "")}
        if isinstance(field, forms.BooleanField) and str(shown.get(name)).lower() in NO:
            shown[name] = False
    return form


def options_in(address: QueryDict) -> dict[str, str]:
    """Turn the controls' values into an order's options. An empty search box chooses nothing."""
    given = {name: text for name in address if (text := address.get(name, "")).strip()}
    if "every" in given:
        given.setdefault("query", "")
    for name in NAMED_SIZES:
        if given.get(name) == _CUSTOM:
            given[name] = given.get(f"{name}_size", "")
    if given.get("backs") not in ("long", "short"):
        return {name: text for name, text in given.items() if name not in OFFSETS}  # Hidden.
    return given
