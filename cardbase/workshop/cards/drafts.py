"""A card as its form has it: checked against the other cards, and saved as an import is."""

from collections.abc import Callable, Hashable
from dataclasses import replace

from django.http import QueryDict
from django.utils.translation import gettext as _

from cardbase.catalogue import models
from cardbase.spreadsheets.card_rows.cells import Cells
from cardbase.spreadsheets.planning.plans import CardChange, Plan, PrintingChange
from cardbase.workshop.cards.comparison import version_of
from cardbase.workshop.cards.forms import CardForm, PrintingForm, Written, without_blanks
from cardbase.workshop.editing import Edit
from cardbase.workshop.imports.applying import apply_plan
from rules import Card, CardPool, Printing, fold
from rules.model.fields import plain_text


class CardDraft:
    def __init__(self, pool: CardPool, card: Card | None, data: QueryDict | None = None) -> None:
        self.pool, self.card, self._cells = pool, card, Cells(pool)
        self.form = CardForm(pool, self._cells, card, data)
        self.printing_forms = [
            PrintingForm(pool, self._cells, printing, data)
            for printing in (*(card.printings if card else ()), None)
        ]
        self.version = version_of(card) if card else ""
        self.outdated = data is not None and data.get("version", "") != self.version
        for form in (self.form, *self.printing_forms):
            form.full_clean()

    @property
    def kept_forms(self) -> list[PrintingForm]:
        """The blank form at the end counts once it is filled in, and always for a new card."""
        return [
            form
            for form in self.printing_forms
            if not form.removed and (form.printing or form.changes or form.errors or not self.card)
        ]

    def as_card(self) -> Card:
        """A field that cannot be read keeps its saved value."""
        values, cleaned = without_blanks(self.form.values), getattr(self.form, "cleaned_data", {})
        saved = self.card or Card(0, "")
        return Card(
            saved.id,
            str(values.pop("name", "")),
            values,
            cleaned.get("aliases", saved.aliases),
            tuple(map(self.as_printing, self.kept_forms)),
            cleaned.get("retired", saved.retired),
        )

    def as_printing(self, form: PrintingForm) -> Printing:
        printing, retyped = form.as_printing(), self._retyped(form)
        kept = {name: text for name, text in printing.written.items() if name not in retyped}
        return replace(printing, written=kept | {n: pair[0] for n, pair in retyped.items() if pair})

    def check(self) -> bool:
        """Whether it can be saved. If not, the forms say why."""
        if not self.kept_forms and self.card and self.card.printings:
            self.form.add_error(None, _("A card needs a printing. Keep one, or retire the card."))
        self._check_identity(self.as_card())
        self._check_ids()
        return not self.outdated and not any(f.errors for f in (self.form, *self.kept_forms))

    def save(self, edit: Edit) -> int:
        """Give the card's id. The draft's pool has to be the game as this edit found it."""
        wanted = self.as_card()
        printings = [
            PrintingChange(form.printing, form.changes if form.printing else form.values, retyped)
            for form in self.kept_forms
            if (retyped := self._retyped(form)) or form.changes or not form.printing
        ]
        values = self.form.changes
        if self.card:
            change = CardChange(self.card, wanted.name, values, printings)
            plan = Plan(changed=[change] if values or printings else [])
            aliases = replace(change, card=replace(self.card, aliases=wanted.aliases)).aliases
        else:
            plan = Plan(added=[CardChange(None, wanted.name, dict(wanted.values), printings)])
            aliases = [alias for alias in wanted.aliases if alias != wanted.name]
        for field, names in self._cells.new_terms().items():
            if used := [name for name in names if name in wanted.terms(field)]:
                plan.new_terms[field] = used
        if plan.changes_anything:
            apply_plan(edit.game, plan)
            edit.changed = True
        row = edit.game.cards.get(pk=self.card.id) if self.card else edit.game.cards.latest("pk")
        edit.put(row, aliases=aliases, retired=wanted.retired)
        for form in self.kept_forms:
            if form.printing and form.framing != form.printing.framing:
                framing = (
                    {"art": form.printing.art, **form.framing._asdict()} if form.framing else {}
                )
                edit.put(models.Printing.objects.get(pk=form.printing.id), framing=framing)
        gone = [form.printing.id for form in self.printing_forms if form.printing and form.removed]
        for printing in models.Printing.objects.filter(pk__in=gone):
            edit.remove(printing)
        return row.pk

    def _retyped(self, form: PrintingForm) -> Written:
        """Give the changes to a printing's typed cells, which include those of its card."""
        retyped = self.form.retyped | form.retyped
        if form.printing is None:
            own = (f for f in self.form.game_fields.values() if f.name in self.form.typed)
            inherited: Written = {
                f.name: (self.form.typed[f.name], plain_text(f, self.form.values.get(f.name)))
                for f in own
                if f.name != "name"
            }
            return inherited | retyped
        if "text" in retyped and form.typed.get("name") == "":
            retyped["name"] = None  # Its text no longer gives the name.
        return {name: pair for name, pair in retyped.items() if pair or name in form.typed}

    def _check_identity(self, wanted: Card) -> None:
        # Two spellings that a game already keeps apart may stay apart.
        for spell in (fold, str):
            identity = self._identity(wanted, spell)
            if self.card and self._identity(self.card, spell) == identity:
                continue
            for other in self.pool.cards:
                if other is self.card or spell(other.name) != spell(wanted.name):
                    continue
                if self._identity(other, spell) == identity:
                    message = _("The card %(name)s already exists. Edit it, or merge the two.")
                    self.form.add_error("f-name", message % {"name": self.pool.names.label(other)})
                    return

    def _identity(self, card: Card, spell: Callable[[str], str]) -> Hashable:
        """In a game that keeps its cells, cards that differ in anything are different cards."""
        game, fields = self.pool.game, self.pool.game.identity
        if game.keep_cells:
            fields += tuple(name for name, field in game.fields.items() if not field.on_printing)
        return tuple(frozenset(spell(str(value)) for value in card.each(name)) for name in fields)

    def _check_ids(self) -> None:
        """An import finds a printing by its id, so an edition may use each only once."""
        owners = {
            (printing.edition, printing.key): card.name
            for card in self.pool.cards
            if card is not self.card
            for printing in card.printings
        }
        name = str(self.form.values.get("name") or "")
        for moved, form in sorted(
            ((bool({"id", "edition"} & set(form.changes)), form) for form in self.kept_forms),
            key=lambda pair: pair[0],
        ):
            printing = form.as_printing()
            place = (printing.edition, printing.key)
            if moved and printing.key and place in owners:
                message = _("A printing of %(name)s has this id in the same edition.")
                form.add_error("f-id", message % {"name": owners[place]})
            owners.setdefault(place, name)
