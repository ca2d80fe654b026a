"""An event's settings, as its organiser types them."""

from datetime import datetime
from typing import Any
from zoneinfo import ZoneInfo

from django import forms
from django.conf import settings
from django.utils import timezone
from django.utils.translation import gettext_lazy as _

import rules
from cardbase.catalogue.wording.labels import format_label
from decks.events.making import time_zones
from decks.events.models import Event
from decks.models import NAME_LENGTH

YEARS = range(1900, 9000)  # Any time zone can show these.


class EventForm(forms.Form):
    name = forms.CharField(label=_("The event's name"), max_length=NAME_LENGTH)
    format = forms.ChoiceField(label=_("Format"))
    deadline = forms.DateTimeField(
        label=_("Deadline"),
        required=False,
        widget=forms.DateTimeInput({"type": "datetime-local"}, "%Y-%m-%dT%H:%M"),
        help_text=_("Players may hand in, and replace their lists, until then."),
    )
    time_zone = forms.ChoiceField(
        label=_("Time zone"),
        choices=lambda: [(name, name) for name in time_zones()],
    )
    on = forms.DateField(
        label=_("Use the ban list of"),
        required=False,
        widget=forms.DateInput({"type": "date"}, "%Y-%m-%d"),
        help_text=_("Blank for the day of the deadline."),
    )

    def __init__(self, game: rules.Game, event: Event | None, data: Any = None) -> None:
        initial: dict[str, Any] = {"time_zone": settings.TIME_ZONE}
        if event:
            initial = {name: getattr(event, name) for name in self.base_fields}
            local = event.deadline and event.deadline.astimezone(ZoneInfo(event.time_zone))
            initial["deadline"] = local and local.replace(tzinfo=None)
        super().__init__(data, initial=initial)
        choices = [(each.id, format_label(each)) for each in game.formats.values()]
        self.fields["format"] = forms.ChoiceField(label=_("Format"), choices=choices)

    def full_clean(self) -> None:
        """The deadline is on the clock of the chosen zone."""
        name = self.data.get("time_zone")
        with timezone.override(name if name in time_zones() else settings.TIME_ZONE):
            super().full_clean()

    def clean_deadline(self) -> datetime | None:
        deadline: datetime | None = self.cleaned_data["deadline"]
        if deadline and deadline.year not in YEARS:
            raise forms.ValidationError(self.fields["deadline"].error_messages["invalid"])
        return deadline
