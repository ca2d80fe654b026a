"""The controls of a preview, each with its choice so far."""

import hashlib
from collections import Counter
from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass
from typing import Any

from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy

import rules
from cardbase.catalogue.wording.labels import field_label
from cardbase.core.files.decoding import USUAL_ENCODINGS
from cardbase.spreadsheets.planning.plans import Plan
from cardbase.spreadsheets.reading.file_forms import is_workbook
from cardbase.spreadsheets.reading.tables import table_name
from cardbase.workshop.imports.choices import Choices, sheet_fields
from cardbase.workshop.imports.forms import NOTHING
from cardbase.workshop.imports.previews import Preview
from rules.folding import fold

_MOST_CONTROLS = 150  # Of one kind.
_MOST_TERMS = 40
_MOST_ENCODED_FILES = 10
SWITCH_LABELS = {
    "sort_tags": gettext_lazy("Sort the tags"),
    "hide_samples": gettext_lazy("Hide the sample cards"),
    "add_only": gettext_lazy("Add only"),
    "skip_bad_rows": gettext_lazy("Skip bad rows"),
    "retire_absent": gettext_lazy("Retire absent cards"),
    "replace_printings": gettext_lazy("Replace printings"),
    "allow_renames": gettext_lazy("Allow renames"),
    "ignore_ids": gettext_lazy("Ignore ids"),
}


@dataclass
class Control:
    name: str
    label: str
    value: str = ""
    hint: str = ""

    @property
    def id(self) -> str:
        """The same after each update of the preview, which lets the focus stay."""
        return "choice-" + hashlib.sha256(self.name.encode()).hexdigest()[:12]


def controls(choices: Choices, preview: Preview, game: rules.Game) -> dict[str, Any]:
    """`game` is without the preview's additions, since a choice may outlast one of those."""
    plan, pool, labels = preview.plan, preview.pool, field_labels(game)
    merged = (name for names in plan.merged_spellings.values() for name in names)
    header = "plain" if choices.plain else ""
    return {
        "fields": list(labels.items()),
        "settable": [each for each in labels.items() if each[0] not in ("name", "id")],
        "tables": _table_controls(preview, choices),
        "header": Control("header", _("First row"), NOTHING if choices.headerless else header),
        "encodings": _encoding_controls(preview, choices),
        "known_encodings": USUAL_ENCODINGS,
        "columns": list(_column_controls(plan, choices, field_labels(pool.game))),
        "constants": [
            Control(f"set:{name}", labels.get(name, name), value)
            for name, value in choices.constants.items()
        ],
        "terms": list(_term_groups(preview, choices, game)),
        "blocks": [
            Control(f"block:{name}", name, choices.blocks.get(name, ""), plan.blocks.get(name, ""))
            for name in _first([*choices.blocks, *_open_editions(plan, pool.game)])
        ],
        "known_blocks": sorted({each.block or each.name for each in pool.game.terms["edition"]}),
        "spellings": [
            Control(f"apart:{name}", name, name if name in choices.apart else "")
            for name in dict.fromkeys([*choices.apart, *_first(merged)])
        ],
        "switches": {
            name: Control(name, str(label), name if name in choices.switches else "")
            for name, label in SWITCH_LABELS.items()
        },
    }


def _first(names: Iterable[str]) -> list[str]:
    return list(dict.fromkeys(names))[:_MOST_CONTROLS]


def _open_editions(plan: Plan, game: rules.Game) -> list[str]:
    """Those whose block the game's definition does not settle."""
    imported = [term.name for term in game.terms["edition"] if not term.declared]
    return [*plan.new_terms.get("edition", ()), *imported]


def _table_controls(preview: Preview, choices: Choices) -> list[Control]:
    """One for each tab or file, if there are several. Its hint is its number of rows."""
    rows: Counter[str] = Counter()
    for table in preview.tables:
        rows[table_name(table)] += len(table.rows)
    skipped = set(map(fold, choices.skipped_tables))
    found = []
    for name in _first(rows) if len(rows) > 1 else ():
        is_side = name in preview.side_tables
        used = name in choices.wanted_tables if is_side else fold(name) not in skipped
        kind = "side" if is_side else "table"
        found.append(Control(f"{kind}:{name}", name, "on" if used else "", str(rows[name])))
    return found


def _encoding_controls(preview: Preview, choices: Choices) -> list[Control]:
    """Of many files, those come first whose encoding is in doubt."""
    plan = preview.plan
    doubted = {each.file for each in (*plan.errors, *plan.notices) if "encoding" in each.code}
    names = [each.name for each in preview.bundle.sheets if not is_workbook(each.data)]
    names.sort(key=lambda name: name not in doubted and name not in choices.encodings)
    return [
        Control(f"encoding:{name}", name, choices.encodings.get(name, ""))
        for name in names[:_MOST_ENCODED_FILES]
    ]


def field_labels(game: rules.Game) -> dict[str, str]:
    """By name, all that a sheet's column can fill."""
    return {name: field_label(field) for name, field in sheet_fields(game).items()} | {
        "art": _("Art"),
        "image": _("Image"),
        "aliases": _("Aliases"),
        "retired": _("Retired"),
        "copies": _("Copies"),
    }


def _column_controls(plan: Plan, choices: Choices, labels: Mapping[str, str]) -> Iterator[Control]:
    chosen = {fold(header): name or NOTHING for header, name in choices.columns.items()}
    headers = {fold(header): header for each in plan.headers.values() for header in each if header}
    filled = [(fold(h), name) for columns in plan.columns.values() for name, h in columns.items()]
    for place, (key, header) in enumerate(headers.items()):
        if place < _MOST_CONTROLS or key in chosen:
            read_as = dict.fromkeys(labels[name] for each, name in filled if each == key)
            yield Control(f"column:{header}", header, chosen.get(key, ""), ", ".join(read_as))


def _term_groups(preview: Preview, choices: Choices, game: rules.Game) -> Iterator[dict[str, Any]]:
    plan = preview.plan
    unknown = [each for each in (*plan.errors, *plan.notices) if each.code == "unknown_value"]
    for name, field in game.fields.items():
        chosen, close = choices.terms.get(name, {}), plan.close_terms.get(name, {})
        refused = {
            each.values["name"]: [each.suggestion] if each.suggestion else []
            for each in unknown
            if each.values["field"] == field.label
        }
        added = {
            each.name: [each.close_to] if each.close_to else []
            for each in preview.taken
            if each.kind == "term" and each.field_name == name
        }
        near = refused | added | close
        terms = list(dict.fromkeys([*near, *chosen, *plan.new_terms.get(name, ())]))
        if terms:
            shown = [
                Control(
                    f"term:{name}:{term}",
                    term,
                    chosen[term] or NOTHING if term in chosen else "",
                    ", ".join(near.get(term, ())),
                )
                for term in sorted(terms[:_MOST_TERMS], key=fold)
            ]
            yield {
                "field": field,
                "controls": shown,
                "more": len(terms) - len(shown),
                "known": _known_terms(preview.pool, name),
            }


def _known_terms(pool: rules.CardPool, name: str) -> list[str]:
    if name in pool.game.terms:
        return [term.name for term in pool.game.terms[name]]
    return sorted({term for card in pool.cards for term in card.terms(name)})
