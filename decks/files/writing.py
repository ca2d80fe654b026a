"""A deck as a file, in each form that `reading` reads back as the same deck."""

from dataclasses import dataclass, replace

from django.utils.functional import Promise
from django.utils.translation import gettext_lazy as _

import rules
from decks.files.csv_form import write_csv
from decks.files.json_form import write_json
from decks.files.rows import legible, legible_lines, list_deck
from decks.files.xml_forms import write_cod, write_dek


@dataclass(frozen=True)
class Form:
    label: str | Promise
    suffix: str
    content_type: str


FORMS = {
    "text": Form(_("Text"), ".txt", "text/plain; charset=utf-8"),
    "csv": Form("CSV", ".csv", "text/csv; charset=utf-8"),
    "json": Form("JSON", ".json", "application/json"),
    "cod": Form("Cockatrice", ".cod", "application/xml"),
    "dek": Form("LackeyCCG", ".dek", "application/xml"),
}
_WRITERS = {"csv": write_csv, "json": write_json, "cod": write_cod, "dek": write_dek}


def write_deck_file(pool: rules.CardPool, deck: rules.Deck, form: str) -> bytes:
    """`form` is a key of `FORMS`."""
    unknown = tuple(replace(line, text=legible(line.text)) for line in deck.unknown)
    deck = replace(
        deck, title=legible(deck.title), notes=legible_lines(deck.notes), unknown=unknown
    )
    if form == "text":
        return rules.write_decklist(pool, deck).encode()
    return _WRITERS[form](pool, list_deck(pool, deck)).encode()
