"""The conditions of a question about odds, as a page's address holds them."""

from collections.abc import Mapping
from dataclasses import dataclass

from django import forms
from django.http import QueryDict
from django.utils.translation import gettext_lazy

import rules
from decks.odds.dealt import DealtDeck
from rules.play.odds import MOST_CONDITIONS, MOST_WANTED, cards_meant

_LABEL = "label:"


class ConditionForm(forms.Form):
    q = forms.CharField(required=False, strip=False)
    at_least = forms.IntegerField(
        label=gettext_lazy("At least"), min_value=0, max_value=MOST_WANTED
    )


@dataclass
class Condition:
    """A search, cards and labels that are ticked, or both. Any of those cards counts."""

    suffix: str  # Of its parameters, which is blank for the first.
    form: ConditionForm
    picked: list[str]

    @property
    def is_blank(self) -> bool:
        return not (self.form.data["q"].strip() or self.picked)

    def wanted(self, subject: DealtDeck) -> rules.Wanted:
        """Raises InputError."""
        pool, text = subject.snapshot.pool, self.form.cleaned_data["q"]
        cards = cards_meant(pool, subject.contents, text, subject.on) if text.strip() else set()
        for card in (entry.card for entry in subject.contents.entries):
            own = (str(card.id), *(_LABEL + word for word in subject.labels.get(card, ())))
            cards |= {card} if any(each in self.picked for each in own) else set()
        return rules.Wanted(cards, self.form.cleaned_data["at_least"])


def read_conditions(given: QueryDict, usual: Mapping[str, object]) -> list[Condition]:
    """The first, each other that is filled in, and with `more` a blank one."""
    conditions = []
    for suffix in ("", *map(str, range(2, MOST_CONDITIONS + 1))):
        first = usual if not suffix else {"q": "", "at_least": 1}
        data = {name: given.get(name + suffix) or first[name] for name in ("q", "at_least")}
        conditions.append(Condition(suffix, ConditionForm(data), given.getlist(f"pick{suffix}")))
    blank = [each for each in conditions[1:] if each.is_blank]
    return [each for each in conditions if each not in blank] + blank[: int("more" in given)]
