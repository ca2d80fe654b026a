"""The forms of the columns' step: the game, and what becomes of each column."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from urllib.parse import urlencode

from django import forms
from django.utils.text import slugify
from django.utils.translation import gettext_lazy as _

from cardbase.core.problems import describe_problem
from cardbase.spreadsheets.proposals.columns import (
    KNOWN_FIELDS,
    OWN,
    SHARED,
    SKIP,
    Column,
    Shown,
    shared_labels,
)
from cardbase.spreadsheets.proposals.kinds import Reading
from cardbase.workshop.layouts.starters import LABELS
from cardbase.workshop.new_game.creating import check_slug
from cardbase.workshop.new_game.drafts import Values
from rules import InputError, Kind

_LONGEST_SLUG = 50
_OWN_KINDS = {
    "own-number": _("Number"),
    "own-terms": _("Terms"),
    "own-text": _("Free text"),
    "own-flag": _("Yes or no"),
}
_KNOWN_LABELS = {
    "name": _("Card name"),
    "type": _("Type"),
    "color": _("Colour"),
    "tribe": _("Tribe"),
    "keyword": _("Keyword"),
    "text": _("Rules text"),
    "edition": _("Edition"),
    "block": _("Block"),
    "rarity": _("Rarity"),
    "number": _("Collector number"),
    "artist": _("Artist"),
    "flavor": _("Flavour text"),
    "id": _("Row id"),
    "art": _("Art file"),
    "image": _("Finished card image"),
    "aliases": _("Other names"),
    "reverse": _("Other side"),
    "tokens": _("Tokens"),
    "retired": _("Retired"),
    "copies": _("Copies in the box"),
}
_USES = [
    (_("A field of your own"), list(_OWN_KINDS.items())),
    (_("Built in"), list(_KNOWN_LABELS.items())),
    (SKIP, _("Skip this column")),
]
_SHOWN = {
    Shown.FACE: _("On the face"),
    Shown.OFF: _("Off the face"),
    Shown.PRIVATE: _("Private"),
}
MARKUPS = {"": _("As typed"), "markdown": "Markdown", "html": "HTML"}
_SEPARATORS = {
    "": ("", _("Any of , ; / |")),
    "comma": (",", _("Commas")),
    "semicolon": (";", _("Semicolons")),
    "slash": ("/", _("Slashes")),
    "bar": ("|", _("Bars")),
    "plus": ("+", _("Plus signs")),
    "space": (" ", _("Spaces")),
    "line": ("\n", _("Line breaks only")),
}


class GameForm(forms.Form):
    name = forms.CharField(label=_("The game's name"), max_length=200)
    slug = forms.CharField(
        label=_("Slug"),
        required=False,
        help_text=_("Its short name in addresses and commands. Blank makes one from the name."),
    )
    private = forms.BooleanField(
        label=_("Keep it private"),
        required=False,
        initial=True,
        help_text=_("Only its editors and the playtesters whom you invite can see it."),
    )
    layout = forms.ChoiceField(label=_("Layout"), required=False, choices=list(LABELS.items()))
    markup = forms.ChoiceField(
        label=_("Bold, italic and line breaks"), required=False, choices=list(MARKUPS.items())
    )

    def clean_slug(self) -> str:
        name = self.cleaned_data.get("name", "")
        slug: str = self.cleaned_data["slug"] or slugify(name)[:_LONGEST_SLUG]
        if name and not slug:
            raise forms.ValidationError(_("Give a slug in Latin letters and digits."))
        try:
            check_slug(slug)
        except InputError as error:
            if slug:
                sentences = [describe_problem(each, place=False) for each in error.problems]
                raise forms.ValidationError(sentences) from None
        return slug


class ColumnForm(forms.Form):
    use = forms.ChoiceField(label=_("Holds"), choices=_USES)
    shown = forms.ChoiceField(label=_("Shown"), choices=[(k.value, v) for k, v in _SHOWN.items()])
    symbols = forms.CharField(label=_("Symbols"), required=False, max_length=200)
    separator = forms.ChoiceField(
        label=_("Split on"),
        required=False,
        choices=[(key, label) for key, (_mark, label) in _SEPARATORS.items()],
    )
    case_sensitive = forms.BooleanField(label=_("Case matters"), required=False)
    identifies = forms.BooleanField(label=_("Tells cards apart"), required=False)
    on_printing = forms.BooleanField(label=_("Belongs to the printing"), required=False)

    def __init__(self, place: int, proposed: Column, answers: Values) -> None:
        values = proposed_values(proposed) | answers
        super().__init__({f"c{place}-{name}": v for name, v in values.items()}, prefix=f"c{place}")
        self.proposed, self.header = proposed, proposed.header
        if shared_labels(self.header):
            choices = [(SHARED, _("Numbers with slashes")), *_USES]
            self.fields["use"] = forms.ChoiceField(label=_("Holds"), choices=choices)

    @property
    def proposal(self) -> str:
        """The proposal as a query, for the page to send back beside the choices."""
        return urlencode(proposed_values(self.proposed))

    def column(self) -> Column:
        """Options that do not suit the chosen use are out of sight, and count for nothing."""
        if not self.is_valid():
            return self.proposed
        data = self.cleaned_data
        use, _dash, kind = data["use"].partition("-")
        known = KNOWN_FIELDS.get(use)
        splits = use == OWN or _is_of_card(use)
        reading = Reading(
            known.kind if known else Kind(kind or Kind.NUMBER),
            symbols=tuple(dict.fromkeys(data["symbols"].replace(",", " ").split())),
            separator=_SEPARATORS[data["separator"]][0] if splits else "",
            case_sensitive=data["case_sensitive"] and splits,
        )
        shown = Shown(data["shown"]) if may_hide(use) else Shown.FACE
        on_printing = data["on_printing"] and use in (OWN, SHARED)
        if known and shown is Shown.PRIVATE:  # Others' pages rely on the built-in fields.
            use, on_printing = OWN, known.on_printing
        identifies = data["identifies"] and may_identify(use) and not on_printing
        return replace(
            self.proposed,
            use=use,
            reading=reading,
            identifies=identifies and shown is not Shown.PRIVATE,
            shown=shown,
            on_printing=on_printing,
            role=self.proposed.role if use == self.proposed.use else "",
        )


def proposed_values(column: Column) -> Values:
    """Give a column as its form would send it."""
    reading = column.reading
    return {
        "use": f"{OWN}-{reading.kind}" if column.use == OWN else column.use,
        "shown": column.shown.value,
        "symbols": " ".join(reading.symbols),
        "separator": next(k for k, each in _SEPARATORS.items() if each[0] == reading.separator),
        "case_sensitive": reading.case_sensitive,
        "identifies": column.identifies,
        "on_printing": column.on_printing,
    }


def may_identify(use: str) -> bool:
    return use in (OWN, "edition", "number", "rarity") or (_is_of_card(use) and use != "name")


def may_hide(use: str) -> bool:
    known = KNOWN_FIELDS.get(use)
    return use in (OWN, SHARED) or bool(known and known.built_in and use != "name")


def _is_of_card(use: str) -> bool:
    known = KNOWN_FIELDS.get(use)
    return bool(known and known.built_in and not known.on_printing)


def column_clashes(columns: Sequence[Column]) -> Iterator[str]:
    for use, label in _KNOWN_LABELS.items():
        headers = [column.header for column in columns if column.use == use]
        if len(headers) > 1:
            values = {"field": label, "headers": ", ".join(headers)}
            yield _("Only one column can hold “%(field)s”, not %(headers)s.") % values
        elif use == "name" and not {"name", "text"} & {column.use for column in columns}:
            yield str(_("One column must hold the card name."))
