"""The print dialog's controls. They only show an order: `read_order` is what checks it."""

from collections.abc import Mapping

from django import forms
from django.http import QueryDict
from django.utils.translation import gettext_lazy as _
from django.utils.translation import pgettext_lazy

from cardbase.printing.outputs.card_images import SHOPS, ImageOptions
from cardbase.printing.sheets.options import CARD_SIZES, PAPERS, RANGES, SheetOptions
from decks.printing.orders import CALIBRATION, IMAGES, OFFSETS, PDF, TABLETOP

_CUSTOM = "custom"
_NAMED_SIZES = {"paper": PAPERS, "card": CARD_SIZES}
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


def _menu(label: object, choices: Mapping[str, object]) -> forms.Field:
    return forms.ChoiceField(label=label, choices=list(choices.items()), required=False)  # type: ignore[arg-type]


def _switch(label: object) -> forms.Field:
    return forms.BooleanField(label=label, required=False)  # type: ignore[arg-type]


def _text(label: object, widget: type[forms.Widget] = forms.TextInput, **attrs: str) -> forms.Field:
    return forms.CharField(label=label, required=False, widget=widget(attrs))  # type: ignore[arg-type]


def _length(name: str, label: object) -> forms.Field:
    least, most = RANGES[name]
    return _text(label, forms.NumberInput, min=str(least), max=str(most), step="any")


def _sizes(sizes: Mapping[str, tuple[float, float]]) -> dict[str, object]:
    named = {
        name: f"{_SIZE_LABELS.get(name, name.upper())} ({width:g} × {height:g})"
        for name, (width, height) in sizes.items()
    }
    return {**named, _CUSTOM: _("Custom size")}


def _controls(editions: Mapping[str, str]) -> dict[str, forms.Field]:
    return {
        "query": _text(_("A search")),
        "edition": _menu(_("An edition"), {"": _("None"), **editions}),
        "every": _switch(_("Every card once")),
        "box": _switch(_("The whole box")),
        "reference": _switch(_("Reference cards")),
        "cards": _text(_("Chosen cards, with counts"), forms.Textarea, rows="3"),
        "changed": _switch(_("Only what changed since my last print")),
        "since": _text(_("Only what changed since"), type="date"),
        "form": _menu(
            _("Make"),
            {
                PDF: _("Sheets to cut (PDF)"),
                IMAGES: _("Card images (zip)"),
                TABLETOP: _("Tabletop Simulator deck (zip)"),
                CALIBRATION: _("Calibration sheet (PDF)"),
            },
        ),
        "shop": _menu(_("Shop"), {"": _("None"), **{k: shop.name for k, shop in SHOPS.items()}}),
        "dpi": _text(_("Dots per inch"), forms.NumberInput),
        "base_url": _text(_("Where you will host the sheets"), placeholder="https://"),
        "paper": _menu(_("Paper"), _sizes(PAPERS)),
        "paper_size": _text(_("Paper size, mm"), placeholder="200x300"),
        "orientation": _menu(
            _("Orientation"),
            {"auto": _("Best fit"), "portrait": _("Portrait"), "landscape": _("Landscape")},
        ),
        "card": _menu(_("Card size"), {"": _("The game's own"), **_sizes(CARD_SIZES)}),
        "card_size": _text(_("Card size, mm"), placeholder="59x86"),
        "landscape": _switch(_("Landscape cards")),
        "gap": _length("gap", _("Gap, mm")),
        "bleed": _length("bleed", _("Bleed, mm")),
        "margin": _length("margin", _("Printer margin, mm")),
        "marks": _menu(
            _("Cut marks"),
            {"crosses": _("Corner crosses"), "lines": _("Full lines"), "none": _("None")},
        ),
        "backs": _menu(
            _("Backs"),
            {
                "none": _("None"),
                "long": _("Duplex, on the long edge"),
                "short": _("Duplex, on the short edge"),
                "gutterfold": _("Gutterfold, without duplex"),
            },
        ),
        "offset_x": _length("offset_x", _("Move right, mm")),
        "offset_y": _length("offset_y", _("Move down, mm")),
        "low_ink": _switch(_("Low ink: no art and no fills")),
        "reminders": _menu(_("Reminder text"), {"on": _("Print"), "off": _("Leave out")}),
        "strict": _switch(_("Make no file if the preflight finds problems")),
    }


def dialog_form(
    address: QueryDict, editions: Mapping[str, str], offset: tuple[float, float]
) -> forms.Form:
    shown: dict[str, object] = {
        **{name: f"{getattr(SheetOptions, name):g}" for name in RANGES},
        **{name: f"{mm:g}" for name, mm in zip(OFFSETS, offset, strict=True)},
        "dpi": ImageOptions.dpi,
        **{name: address[name] for name in address if address[name]},
    }
    for name, named in _NAMED_SIZES.items():
        shown[name] = size = address.get(name, "").lower()
        if size not in (*named, "", _CUSTOM):
            shown |= {name: _CUSTOM, f"{name}_size": size}
    form = forms.Form(initial=shown, label_suffix="")
    form.fields = _controls(editions)
    for name, field in form.fields.items():
        is_off = str(shown.get(name)).lower() in ("0", "false", "no", "off")
        if is_off and name == "reminders":
            shown[name] = "off"
        elif is_off and isinstance(field, forms.BooleanField):
            shown[name] = False
    return form


def options_in(address: QueryDict) -> dict[str, str]:
    """The controls' values as an order's options. An empty search box chooses nothing."""
    given = {name: text for name in address if (text := address.get(name, "")).strip()}
    if "every" in given:
        given.setdefault("query", "")
    for name in _NAMED_SIZES:
        if given.get(name) == _CUSTOM:
            given[name] = given.get(f"{name}_size", "")
    return given
