"""The three forms that lead from a sheet to a new game."""

from collections.abc import Iterator, Sequence
from typing import Any

from django import forms
from django.conf import settings
from django.http import QueryDict
from django.utils.text import slugify
from django.utils.translation import gettext_lazy as _

from cardbase.catalogue.wording.labels import field_label
from cardbase.core.problems import describe_problem
from cardbase.spreadsheets.proposals.columns import (
    KNOWN_FIELDS,
    OWN,
    SHARED,
    SKIP,
    Column,
    Sheet,
    shared_labels,
)
from cardbase.spreadsheets.proposals.kinds import Reading
from cardbase.spreadsheets.reading.tables import Source
from cardbase.workshop.new_game.creating import Blueprint, check_slug
from cardbase.workshop.new_game.presets import Presets
from rules import InputError, Kind, Problem

_LONGEST_SLUG = 50
_EXAMPLES = 4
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
    "retired": _("Retired"),
    "copies": _("Copies in the box"),
}
_USES = [
    (_("A field of your own"), list(_OWN_KINDS.items())),
    (_("Built in"), list(_KNOWN_LABELS.items())),
    (SKIP, _("Skip this column")),
]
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


def error_for(error: InputError) -> forms.ValidationError:
    return forms.ValidationError([describe_problem(problem) for problem in error.problems])


class SheetForm(forms.Form):
    file = forms.FileField(
        label=_("Your sheet"), required=False, help_text=_("XLSX, ODS, CSV, TSV or JSON.")
    )
    pasted = forms.CharField(
        label=_("Or paste a table"),
        required=False,
        strip=False,
        widget=forms.Textarea({"rows": 6}),
    )

    def clean(self) -> dict[str, Any]:
        file, pasted = self.cleaned_data.get("file"), self.cleaned_data.get("pasted", "")
        if self.errors:
            return self.cleaned_data
        if bool(file) == bool(pasted.strip()):
            raise forms.ValidationError(_("Either choose a file or paste a table."))
        limit = settings.LIMITS.sheet_bytes
        if file and file.size > limit:
            raise error_for(InputError(Problem("file_too_large", {"limit": limit})))
        source = Source(file.name, file.read()) if file else Source("", pasted.encode())
        try:
            Sheet(source, settings.LIMITS)
        except InputError as error:
            raise error_for(error) from None
        return {"source": source}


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
    symbols = forms.CharField(label=_("Symbols"), required=False, max_length=200)
    separator = forms.ChoiceField(
        label=_("Split on"),
        required=False,
        choices=[(key, label) for key, (_mark, label) in _SEPARATORS.items()],
    )
    case_sensitive = forms.BooleanField(label=_("Case matters"), required=False)
    identifies = forms.BooleanField(label=_("Tells cards apart"), required=False)

    def __init__(self, data: QueryDict | None, place: int, proposed: Column, sheet: Sheet) -> None:
        reading = proposed.reading
        initial = {
            "use": f"{OWN}-{reading.kind}" if proposed.use == OWN else proposed.use,
            "symbols": " ".join(reading.symbols),
            "separator": next(k for k, each in _SEPARATORS.items() if each[0] == reading.separator),
            "case_sensitive": reading.case_sensitive,
            "identifies": proposed.identifies,
        }
        super().__init__(data, prefix=f"c{place}", initial=initial)
        self.header = proposed.header
        if shared_labels(self.header):
            choices = [(SHARED, _("Numbers with slashes")), *_USES]
            self.fields["use"] = forms.ChoiceField(label=_("Holds"), choices=choices)
        self.examples = [text for text, _count in sheet.tallies[self.header].most_common(_EXAMPLES)]

    def column(self) -> Column:
        """Options that do not suit the chosen use are out of sight, and count for nothing."""
        data = self.cleaned_data
        use, _dash, kind = data["use"].partition("-")
        known = KNOWN_FIELDS.get(use)
        of_card = use == OWN or bool(known and known.built_in and not known.on_printing)
        reading = Reading(
            known.kind if known else Kind(kind or Kind.NUMBER),
            symbols=tuple(dict.fromkeys(data["symbols"].replace(",", " ").split())),
            separator=_SEPARATORS[data["separator"]][0] if of_card else "",
            case_sensitive=data["case_sensitive"] and of_card,
        )
        may_identify = (of_card and use != "name") or use in ("edition", "number", "rarity")
        return Column(self.header, use, reading, data["identifies"] and may_identify)


def column_clashes(columns: Sequence[Column]) -> Iterator[str]:
    for use, label in _KNOWN_LABELS.items():
        headers = [column.header for column in columns if column.use == use]
        if len(headers) > 1:
            values = {"field": label, "headers": ", ".join(headers)}
            yield _("Only one column can hold “%(field)s”, not %(headers)s.") % values
        elif use == "name" and not headers:
            yield str(_("One column must hold the card name."))


def _count(label: Any, least: int = 1, most: int = 100_000) -> forms.IntegerField:
    return forms.IntegerField(label=label, required=False, min_value=least, max_value=most)


class RulesForm(forms.Form):
    min_size = _count(_("Fewest cards"))
    max_size = _count(_("Most cards"))
    copies = _count(_("Most copies of a card"))
    hand = _count(_("Opening hand"), most=1000)
    leader_type = forms.ChoiceField(label=_("A deck is led by one"), required=False)
    leader_colors = forms.BooleanField(label=_("Cards keep to its colours"), required=False)
    faction_field = forms.ChoiceField(label=_("All cards share one"), required=False)
    capped_rarity = forms.ChoiceField(label=_("Rarity"), required=False)
    rarity_cap = _count(_("Most cards of that rarity"), least=0)
    points_field = forms.ChoiceField(label=_("Add up"), required=False)
    points = _count(_("Highest total"), least=0)

    def __init__(self, data: QueryDict | None, blueprint: Blueprint) -> None:
        super().__init__(data, initial={"min_size": 40, "copies": 3})
        terms, game = blueprint.schema.terms, blueprint.definition()
        names = "/".join(blueprint.schema.fields.values()).split("/")
        used = [game.fields[name] for name in names if name in game.fields]
        self._offer("leader_type", [(name, name) for name in sorted(terms.get("type", ()))])
        self._offer("capped_rarity", [(name, name) for name in terms.get("rarity", ())])
        self._offer(
            "faction_field", [(f.name, field_label(f)) for f in used if f.kind is Kind.TERMS]
        )
        self._offer(
            "points_field", [(f.name, field_label(f)) for f in used if f.kind is Kind.NUMBER]
        )
        if not terms.get("color"):
            del self.fields["leader_colors"]

    def _offer(self, name: str, choices: list[tuple[str, str]]) -> None:
        label = self.fields.pop(name).label
        if choices:
            choices = [("", str(_("No rule"))), *choices]
            self.fields[name] = forms.ChoiceField(label=label, required=False, choices=choices)

    def clean(self) -> dict[str, Any]:
        data = self.cleaned_data
        if data.get("min_size") and data.get("max_size") and data["min_size"] > data["max_size"]:
            self.add_error("max_size", _("This is less than the fewest cards."))
        if data.get("leader_colors") and not data.get("leader_type"):
            self.add_error("leader_colors", _("Choose the leader's type too."))
        for choice, bound in (("capped_rarity", "rarity_cap"), ("points_field", "points")):
            if bound in data and bool(data.get(choice)) != (data[bound] is not None):
                self.add_error(bound, _("Fill in both parts of this rule, or neither."))
        return data

    def presets(self) -> Presets:
        return Presets(**self.cleaned_data)
