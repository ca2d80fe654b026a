"""The last step's form: the rules that a new game starts with."""

from typing import Any

from django import forms
from django.utils.translation import gettext_lazy as _

from cardbase.catalogue.wording.labels import field_label
from cardbase.workshop.new_game.creating import Blueprint
from cardbase.workshop.new_game.drafts import Values
from cardbase.workshop.new_game.presets import Presets
from rules import Kind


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
    has_bad_rows = forms.BooleanField(required=False)
    skip_bad_rows = forms.BooleanField(label=_("Skip the bad rows"), required=False)

    def __init__(self, values: Values, blueprint: Blueprint, *, checked: bool) -> None:
        super().__init__(values if checked else None, initial=values)
        terms, game = blueprint.schema.terms, blueprint.definition()
        names = "/".join(blueprint.schema.fields.values()).split("/")
        used = [game.fields[name] for name in names if name in game.fields]
        used = [field for field in used if not field.private]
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
        if data["has_bad_rows"] and not data["skip_bad_rows"]:
            self.add_error(None, _("Mend the bad rows, or choose to skip them."))
        return data

    def presets(self) -> Presets:
        return Presets(**{n: v for n, v in self.cleaned_data.items() if "bad_rows" not in n})
