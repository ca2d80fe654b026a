"""The box of each kind that the editor adds, ready to show something of the game's own."""

from typing import Any

from django.utils.translation import gettext as _

from cardbase.catalogue.snapshots import Snapshot
from cardbase.workshop.layouts.files import FOLDERS
from rules import Kind

_MOST_PLATES = 3
_PLATE = {"fill": "card-pale", "stroke": "card-deep"}


def new_boxes(snapshot: Snapshot) -> dict[str, dict[str, Any]]:
    """Each kind's label, what it is for, and its table, which the canvas gives a place."""
    fields = snapshot.game.fields.values()
    numbers = [f"{{{each.name}}}" for each in fields if each.kind is Kind.NUMBER and each.face]
    number = next(iter(numbers), "3")
    frames = (path for path in snapshot.files if path.startswith(FOLDERS["frames"]))
    picture = next(frames, "art/frames/frame.png").removeprefix("art/")
    text = {"text": "{name}", "size": 9, "padding": 1, "fill": "card-pale"}
    badge = {"text": number, "shape": "circle", "size": 12, **_PLATE}
    plates = {"text": numbers[:_MOST_PLATES] or ["{name}"], "radius": 1, **_PLATE}
    kinds: list[tuple[str, str, str, int, int, dict[str, Any]]] = [
        ("text", _("Text"), _("A field, or words of your own"), 40, 8, text),
        ("badge", _("Badge"), _("A number or an icon in a shape"), 10, 10, badge),
        ("stats", _("Plates"), _("Several numbers, each with its label"), 40, 9, plates),
        (
            "pips",
            _("Pips"),
            _("A number as a row of icons"),
            30,
            5,
            {"text": number, "icon": "gem"},
        ),
        ("art", _("Art"), _("Each card's own picture"), 40, 30, {}),
        ("image", _("Picture"), _("A frame or a logo that you bring"), 20, 20, {"file": picture}),
        ("shape", _("Shape"), _("A panel or a bar of colour"), 30, 15, {"fill": "card"}),
    ]
    return {
        kind: {"label": label, "help": use, "table": {"width": width, "height": height, **table}}
        for kind, label, use, width, height, table in kinds
    }
