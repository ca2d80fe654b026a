"""Many cards in one table. Each changed row is checked and saved as its card's own form is."""

from collections.abc import Mapping
from dataclasses import dataclass

from django import forms
from django.http import QueryDict
from django.utils.translation import gettext as _

from cardbase.spreadsheets.card_rows.cells import Cells
from cardbase.workshop.cards.comparison import version_of
from cardbase.workshop.cards.drafts import CardDraft
from cardbase.workshop.cards.forms import CardForm
from rules import Card, CardPool, Field, Kind


@dataclass
class Cell:
    field: Field
    name: str
    saved: str  # As the page was given it. Only a cell that differs from this is written.
    text: str
    errors: list[str]


def grid_fields(pool: CardPool) -> list[Field]:
    own = (each for each in pool.game.fields.values() if not each.on_printing)
    return sorted(own, key=lambda each: (each.name != "name", each.kind is Kind.TEXT))


class Row:
    def __init__(self, pool: CardPool, card: Card, posted: Mapping[str, str]) -> None:
        self.follow(pool, card)
        self.errors: list[str] = []
        self.cells = [self._cell(each, posted) for each in grid_fields(pool)]
        self.changed = [cell for cell in self.cells if cell.text != cell.saved]

    def follow(self, pool: CardPool, card: Card) -> None:
        """Take the card as it now is."""
        self.pool, self.card = pool, card
        self.form = CardForm(pool, Cells(pool), card, None)

    def checked_draft(self) -> CardDraft | None:
        """The card with the changed cells, or None once the cells at fault have their errors."""
        data = QueryDict(mutable=True)
        data["version"] = version_of(self.card)
        for name, input in self.form.fields.items():
            data.setlist(name, _as_sent(input, _shown(input)))
        for cell in self.changed:
            name = f"f-{cell.field.name}"
            data.setlist(name, _as_sent(self.form.fields[name], cell.text))
        self._spell_terms(data)
        draft = CardDraft(self.pool, self.card, data)
        is_sound, by_name = draft.check(), {f"f-{cell.field.name}": cell for cell in self.cells}
        for cell in self.changed:
            name = cell.field.name
            now = _shown(self.form.fields[f"f-{name}"])
            if now != cell.saved and name in draft.form.changes:
                told = _("Somebody has changed this to “%(value)s”. Save again to replace that.")
                cell.errors.append(told % {"value": now})
                cell.saved = now
        for name, errors in draft.form.errors.items():
            (by_name[name].errors if name in by_name else self.errors).extend(map(str, errors))
        return draft if is_sound and not any(cell.errors for cell in self.cells) else None

    def _cell(self, field: Field, posted: Mapping[str, str]) -> Cell:
        name, now = f"{self.card.id}-{field.name}", _shown(self.form.fields[f"f-{field.name}"])
        if f"saved-{name}" not in posted:
            return Cell(field, name, now, now, [])
        saved, text = (_plain(posted.get(key, "")) for key in (f"saved-{name}", name))
        return (
            Cell(field, name, now, now, []) if saved == text else Cell(field, name, saved, text, [])
        )

    def _spell_terms(self, data: QueryDict) -> None:
        """Tick boxes take only a term's exact name, and a cell takes any of its spellings."""
        for name, input in self.form.fields.items():
            if isinstance(input, forms.MultipleChoiceField):
                find = self.pool.game.terms[name.removeprefix("f-")].find
                data.setlist(name, [t.name if (t := find(n)) else n for n in data.getlist(name)])


def _shown(input: forms.Field) -> str:
    value = input.initial
    if isinstance(value, bool):
        return "on" if value else ""
    return _plain("; ".join(value) if isinstance(value, tuple) else value)


def _as_sent(input: forms.Field, text: str) -> list[str]:
    if not isinstance(input, forms.MultipleChoiceField):
        return [text]
    parts = text.split(";") if ";" in text or text in (input.initial or ()) else text.split(",")
    return [part.strip() for part in parts if part.strip()]


def _plain(text: str) -> str:
    return text.replace("\r\n", "\n").strip()
