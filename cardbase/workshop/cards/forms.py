"""Forms for a card's fields and for its printings, read as the cells of a sheet are."""

from collections.abc import Iterable, Mapping
from dataclasses import replace
from typing import Any

from django import forms
from django.conf import settings
from django.http import QueryDict
from django.utils.translation import gettext as _

from cardbase.catalogue.wording.labels import field_label, or_list, term_label
from cardbase.core.problems import describe_problem
from cardbase.spreadsheets.card_rows.cells import Cells
from cardbase.spreadsheets.card_rows.columns import SHEET_FIELDS
from cardbase.spreadsheets.card_rows.rows import Values
from cardbase.spreadsheets.matching.printings import printing_values
from rules import Card, CardPool, Field, InputError, Kind, Printing, fold
from rules.folding import tidy
from rules.links import LINK_FIELDS, REVERSE, TOKENS, link_fields
from rules.model.cards import Framing
from rules.model.fields import Value, plain_text

# By field, a cell as typed and the plain text of its value. None erases.
Written = dict[str, tuple[str, str] | None]

_MOST_TICK_BOXES = 16
_LONGEST_LINE = 24
_PRINTING_FIELDS = ("edition", "number", "rarity", "artist", "id", "copies", "art", "flavor")


class _CellsForm(forms.Form):
    """`values` holds what was saved before, and then each change that could be read."""

    def __init__(
        self, pool: CardPool, cells: Cells, saved: Values, data: QueryDict | None, prefix: str = ""
    ) -> None:
        super().__init__(data, prefix=prefix or None, use_required_attribute=False)
        self.pool, self.cells, self.saved = pool, cells, saved
        self.values = dict(saved)
        self.game_fields: dict[str, Field] = {}
        self.typed: Mapping[str, str] = {}  # The saved cells that were typed in a way of their own.
        self.retyped: Written = {}

    @property
    def changes(self) -> Values:
        return {name: v for name, v in self.values.items() if v != self.saved.get(name)}

    def add_game_fields(self, fields: Iterable[Field]) -> None:
        for field in fields:
            # A game may call its own field `aliases` or `retired`.
            name = f"f-{field.name}"
            self.game_fields[name] = field
            self.fields[name] = self._input(field, self.saved.get(field.name))

    def clean(self) -> None:
        for name, field in self.game_fields.items():
            if name in self.cleaned_data:
                try:
                    self.values[field.name] = self._read(field, name)
                    self._keep_typed(field, name)
                except InputError as error:
                    for problem in error.problems:
                        self.add_error(name, describe_problem(problem, place=False))

    def _read(self, field: Field, name: str) -> Value | None:
        given, saved = self.cleaned_data[name], self.saved.get(field.name)
        if isinstance(given, bool):
            return given or None
        if isinstance(given, list):  # Tick boxes have no order, so the card keeps its own.
            kept = [term for term in saved if term in given] if isinstance(saved, tuple) else []
            return tuple(dict.fromkeys([*kept, *given])) or None
        # What nobody touched stays, even if the game has since stopped allowing it.
        if (text := _plain(given)) == _plain(self.fields[name].initial):
            return saved
        return self.cells.reader(field)(text)

    def _keep_typed(self, field: Field, name: str) -> None:
        """Keep a cell that was touched as it is typed now, as an import would."""
        given, value = self.cleaned_data[name], self.values[field.name]
        if not isinstance(given, str) or field.name == "name":
            if value != self.saved.get(field.name):
                self.retyped[field.name] = None
        elif (text := _plain(given)) != _plain(self.fields[name].initial):
            plain = plain_text(field, value)
            is_link = field is LINK_FIELDS.get(field.name)
            kept = self.pool.game.keep_cells and text and text != plain and not is_link
            self.retyped[field.name] = (text, plain) if kept else None

    def _input(self, field: Field, value: Value | None) -> forms.Field:
        common: dict[str, Any] = {"label": _label(field), "required": False, "help_text": ""}
        if field.private:
            common["help_text"] = _("Only editors see this.")
        if field.kind is Kind.FLAG:
            return forms.BooleanField(initial=bool(value), **common)
        game, terms = self.pool.game, value if isinstance(value, tuple) else ()
        known = game.terms.get(field.name)
        if known and known.closed and len(known) <= _MOST_TICK_BOXES:
            names = dict.fromkeys([*(term.name for term in known), *terms])
            choices = [(name, term_label(game, field.name, name)) for name in names]
            boxes = forms.CheckboxSelectMultiple
            return forms.MultipleChoiceField(choices=choices, initial=terms, widget=boxes, **common)
        separator = f"{field.separator} " if field.separator else ", "
        text = separator.join(terms) if terms else "" if value is None else str(value)
        if field.name != "name":
            text = self.typed.get(field.name, text)
        widget: forms.Widget = forms.TextInput({"list": f"terms-{field.name}"} if known else {})
        is_long = field.kind is Kind.TEXT and field.name != "name" and len(text) > _LONGEST_LINE
        if field.name in ("text", "flavor") or "\n" in text or is_long:
            widget = forms.Textarea({"rows": 5 if field.name == "text" else 2})
        common["help_text"] = f"{common['help_text']} {_hint(field)}".strip()
        return forms.CharField(
            initial=text,
            widget=widget,
            max_length=settings.LIMITS.cell_length,
            **common,
        )


class CardForm(_CellsForm):
    def __init__(
        self, pool: CardPool, cells: Cells, card: Card | None, data: QueryDict | None
    ) -> None:
        super().__init__(pool, cells, {**card.values, "name": card.name} if card else {}, data)
        self.card = card
        self.typed = card.printings[0].written if card and card.printings else {}
        fields = (field for field in pool.game.fields.values() if not field.on_printing)
        self.add_game_fields(sorted(fields, key=_place_in_form))
        self.add_game_fields(link_fields(pool.game).values())
        self.fields["aliases"] = forms.CharField(
            label=_("Other names"),
            required=False,
            initial="\n".join(card.aliases if card else ()),
            max_length=settings.LIMITS.cell_length,
            widget=forms.Textarea({"rows": 2}),
            help_text=_("One on each line. Decklists find the card by these too."),
        )
        self.fields["retired"] = forms.BooleanField(
            label=_("Retired"),
            required=False,
            initial=bool(card and card.retired),
            help_text=_("Searches leave it out, and decks that play it get a warning."),
        )

    def clean_aliases(self) -> tuple[str, ...]:
        lines = map(tidy, self.cleaned_data["aliases"].splitlines())
        aliases = tuple(dict.fromkeys(filter(fold, lines)))
        for alias in aliases:
            if not (self.card and alias in self.card.aliases):
                self._check_new_alias(alias)
        return aliases

    def clean(self) -> None:
        super().clean()
        if "f-name" not in self.errors and not fold(str(self.values.get("name") or "")):
            self.add_error("f-name", _("Give the card a name."))
        for column in link_fields(self.pool.game).keys() & self.changes.keys():
            self._check_link(column)

    def _check_link(self, column: str) -> None:
        draft = Card(0, "", without_blanks(self.values))
        for text in self.pool.links.unknown(draft, column):
            message = _("“%(name)s” names no card. Add that card first.") % {"name": text}
            self.add_error(f"f-{column}", message)
        if column == REVERSE and self.pool.names.find(str(draft.get(column))) == [self.card]:
            self.add_error(f"f-{column}", _("A card cannot be its own other side."))

    def _check_new_alias(self, alias: str) -> None:
        try:
            self.cells.reader(self.pool.game.fields["name"])(alias)
        except InputError as error:
            raise forms.ValidationError(describe_problem(error.problems[0])) from None
        for other in self.pool.names.find(alias, loosely=False):
            if other is not self.card:
                message = _("“%(alias)s” already names the card %(name)s.")
                values = {"alias": alias, "name": self.pool.names.label(other)}
                raise forms.ValidationError(message, params=values)


class PrintingForm(_CellsForm):
    def __init__(
        self, pool: CardPool, cells: Cells, printing: Printing | None, data: QueryDict | None
    ) -> None:
        prefix = f"p{printing.id}" if printing else "new"
        # A printing that was added after the page was opened is not in what the page sends.
        sent = data if data is not None and f"{prefix}-f-copies" in data else None
        super().__init__(pool, cells, printing_values(printing or Printing(0)), sent, prefix)
        self.printing = printing
        fields = {**pool.game.fields, **SHEET_FIELDS}
        own = [field.name for field in pool.game.own_fields if field.on_printing]
        self.typed = printing.written if printing else {}
        self.add_game_fields(fields[name] for name in (*_PRINTING_FIELDS, *own))
        if printing:
            self.fields["remove"] = forms.BooleanField(
                label=_("Remove this printing"), required=False
            )
        if printing and printing.art:
            self._add_framing(printing.framing or Framing())

    def _add_framing(self, saved: Framing) -> None:
        sliders = {"x": (_("Art, across"), 0, 100), "y": (_("Art, down"), 0, 100)}
        for name, (label, least, most) in {**sliders, "zoom": (_("Art, zoom"), 100, 400)}.items():
            self.fields[f"framing-{name}"] = forms.FloatField(
                label=label,
                required=False,
                initial=getattr(saved, name),
                min_value=least,
                max_value=most,
                widget=forms.NumberInput({"type": "range", "step": "any"}),
            )

    @property
    def framing(self) -> Framing | None:
        saved = self.printing.framing if self.printing else None
        given: list[Any] = [
            getattr(self, "cleaned_data", {}).get(f"framing-{n}") for n in Framing._fields
        ]
        if "art" in self.changes:
            return None
        if None in given:
            return saved
        return None if Framing(*given) == Framing() else Framing(*given)

    @property
    def removed(self) -> bool:
        return bool(self.printing and self.is_bound and self["remove"].data)

    def as_printing(self) -> Printing:
        values = without_blanks(self.values)
        key, art, copies = values.pop("id", ""), values.pop("art", ""), values.pop("copies", 1)
        values.pop("image", None)
        if "edition" in self.changes:
            values.pop("block", None)
            if isinstance(names := values.get("edition"), tuple):
                term = self.pool.game.terms["edition"].find(names[0])
                values["block"] = (term.block,) if term and term.block else names
        saved = self.printing or Printing(0)
        saved = replace(saved, framing=self.framing)
        return replace(saved, values=values, key=str(key), art=str(art), copies=int(str(copies)))


def without_blanks(values: Mapping[str, Value | None]) -> dict[str, Value]:
    return {name: value for name, value in values.items() if value is not None}


def _plain(text: str) -> str:
    """Browsers send every line break as CR LF."""
    return text.replace("\r\n", "\n").replace("\r", "\n").strip()


def _place_in_form(field: Field) -> tuple[bool, bool, bool]:
    return field.name != "name", field.name == "text", field.kind is not Kind.NUMBER


def _label(field: Field) -> str:
    own = {"id": _("Id in the sheet"), "copies": _("Copies in the box"), "art": _("Art file")}
    return own.get(field.name) or field_label(field)


def _hint(field: Field) -> str:
    if field is LINK_FIELDS[REVERSE]:
        return _("The name of the card that is printed on its back.")
    if field is LINK_FIELDS[TOKENS]:
        return _("The names of the cards that it makes, with “;” between them.")
    if field.kind is Kind.NUMBER and field.symbols:
        return or_list([_("A number"), *field.symbols])
    if field.kind is Kind.TERMS and field.name != "edition":
        return _("Put “%(separator)s” between several.") % {"separator": field.separator or ","}
    return ""
