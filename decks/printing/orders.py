"""Reads an order from the strings of an address, a command or JSON."""

from collections.abc import Mapping, Sequence
from dataclasses import fields
from typing import Any

from cardbase.core.dates import read_date
from cardbase.printing.options import not_a_choice
from cardbase.printing.outputs.card_images import ImageOptions
from cardbase.printing.outputs.tabletop_addresses import Addresses
from cardbase.printing.sheets.options import NO, YES, read_sheet_options
from decks.printing.options import OPTIONS, PDF, Order, forms_of
from rules import InputError, Problem

OFFSETS = ("offset_x", "offset_y")
MOST_DECKS = 50


def read_order(
    given: Mapping[str, str], decks: Sequence[str] = (), offset: tuple[float, float] = (0, 0)
) -> Order:
    """Read the options given. `offset` is the remembered one, for when none is given."""
    if len(decks) > MOST_DECKS:
        raise InputError(Problem("too_many_decks_to_print", {"limit": MOST_DECKS}, key="deck"))
    filled = {name: text.strip() for name, text in given.items() if text.strip()}
    form = _read_value("form", filled.get("form", PDF))
    filled = {name: text for name, text in filled.items() if form in forms_of(name)}
    remembered = dict(zip(OFFSETS, map(str, offset), strict=True))
    names = [each.name for each in fields(Order) if each.metadata and each.name in filled]
    own = {name: _read_value(name, filled[name]) for name in names}
    # These two stay as typed, since their mistakes are reported by position.
    own |= {"query": given.get("query"), "cards": given["cards"] if "cards" in filled else ""}
    dpi = filled.get("dpi", str(ImageOptions.dpi))
    return Order(
        tuple(decks),
        sheet=read_sheet_options(remembered | filled),
        images=ImageOptions(filled.get("shop", "").lower(), _read_value("dpi", dpi)),
        tabletop=Addresses(filled.get("base_url", ""), filled.get("addresses", "")),
        sets_offset=any(name in filled for name in OFFSETS),
        **own,
    )


def _read_value(name: str, text: str) -> Any:
    kind = OPTIONS[name].kind
    if choices := YES + NO if kind is bool else OPTIONS[name].choices:
        if text.lower() not in choices:
            raise InputError(not_a_choice(name, text, choices))
        return text.lower() in YES if kind is bool else text.lower()
    try:
        return read_date(text) if name == "since" else kind(text)
    except InputError as error:
        raise error.at(key=name) from None
    except ValueError:
        raise InputError(Problem("expected_integer", key=name)) from None
