"""A table's areas, counters and log, in the reader's language."""

from collections.abc import Mapping
from typing import Any

from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy, pgettext_lazy

from cardbase.catalogue.wording.labels import translated
from rules.definition.vocabulary import label_for
from rules.play.table.board import SHARED, Board, Place
from rules.play.table.playing import Event

_USUAL_LABELS = {
    "hand": gettext_lazy("Hand"),
    "play": gettext_lazy("In play"),
    "discard": gettext_lazy("Discards"),
    "score": gettext_lazy("Score"),
    "counter": pgettext_lazy("a marker on a card", "Counter"),
}
_SENTENCES = {
    "seat": gettext_lazy("Sat down, and set up."),
    "restart": gettext_lazy("Started the game again."),
    "turn": gettext_lazy("Began turn %(count)s."),
    "pass": gettext_lazy("Is to act."),
    "mulligan": gettext_lazy("Took a mulligan, to a hand of %(count)s."),
    "untap": gettext_lazy("Untapped everything."),
    "skip": gettext_lazy("Chose no more cards."),
    "draw": gettext_lazy("Took %(count)s from %(source)s to %(to)s."),
    "move": gettext_lazy("Moved %(name)s from %(source)s to %(to)s."),
    "under": gettext_lazy("Put %(name)s at the bottom of %(to)s."),
    "play": gettext_lazy("Played %(name)s to %(to)s."),
    "attach": gettext_lazy("Attached %(name)s to %(host)s."),
    "mark": gettext_lazy("%(marker)s on %(name)s is now %(total)s."),
    "count": gettext_lazy("%(counter)s %(by)+d, to %(total)s."),
    "token": gettext_lazy("Made %(name)s in %(to)s."),
    "copy": gettext_lazy("Copied %(name)s."),
    "remove": gettext_lazy("Took the token %(name)s off the table."),
    "shuffle": gettext_lazy("Shuffled %(source)s."),
    "roll": gettext_lazy("Rolled %(dice)s: %(rolls)s. The total is %(total)s."),
}
# What turns it off, and what turns it on.
_SWITCHES = {
    "tap": (gettext_lazy("Untapped %(name)s."), gettext_lazy("Tapped %(name)s.")),
    "face_down": (
        gettext_lazy("Turned %(name)s face up."),
        gettext_lazy("Turned %(name)s face down."),
    ),
    "turn_over": (gettext_lazy("Turned %(name)s over."),) * 2,
}


def label_of(part: Mapping[str, Any]) -> str:
    """Of an area, a counter or a marker."""
    name = part.get("id") or part["name"]
    return str(
        translated(part["names"]) or part.get("label") or _USUAL_LABELS.get(name) or label_for(name)
    )


class Narrator:
    def __init__(self, board: Board) -> None:
        plan = board.plan
        self.areas = {name: label_of(area) for name, area in plan["areas"].items()}
        self.counters = {each["id"]: label_of(each) for each in plan["counters"]}
        self.markers = {each["name"]: label_of(each) for each in plan["markers"]}
        self.seats: list[str] = []
        for number, seat in enumerate(board.seats, start=1):
            name = seat.deck["name"] or _("Player %(number)s") % {"number": number}
            self.seats.append(f"{name} ({number})" if name in self.seats else name)

    def tell(self, event: Event) -> str:
        op, values = "under" if event.get("under") else event["op"], dict(event)
        values |= {
            key: self._place(event[key], event["seat"]) for key in ("source", "to") if key in event
        }
        values |= {key: event[key] or _("a card") for key in ("name", "host") if key in event}
        values["counter"] = self.counters.get(event.get("counter", ""))
        values["marker"] = self.markers.get(event.get("marker", ""), event.get("marker"))
        values["rolls"] = ", ".join(map(str, event.get("rolls", ())))
        sentence = str(_SWITCHES[op][event["on"]] if op in _SWITCHES else _SENTENCES[op]) % values
        if names := event.get("names"):
            sentence += f" ({', '.join(names[:10])}{', …' if names[10:] else ''})"
        return f"{self.seats[event['seat']]}: {sentence}" if self.seats[1:] else sentence

    def _place(self, place: Place, actor: int) -> str:
        seat, area = place
        return (
            self.areas[area]
            if seat in (actor, SHARED)
            else f"{self.areas[area]} ({self.seats[seat]})"
        )
