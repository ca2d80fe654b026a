"""The import's two forms: the sheets, and the choices on their preview."""

import hashlib
from collections.abc import Iterable, Iterator, Mapping
from copy import deepcopy
from dataclasses import dataclass
from typing import Any

from django.conf import settings
from django.http import HttpRequest, QueryDict
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy

import rules
from cardbase.catalogue.wording.labels import field_label
from cardbase.spreadsheets.planning.plans import Plan
from cardbase.spreadsheets.reading.tables import Source, read_tables
from cardbase.workshop.imports.choices import SWITCHES, Choices, sheet_fields
from cardbase.workshop.imports.drafts import ImportDraft
from rules import InputError, Problem
from rules.folding import fold, tidy

_NOTHING = "-"  # As a choice, it skips a column or drops a term.
_MOST_CONTROLS = 150  # Of one kind, as Django refuses a form of over a thousand fields.
_MOST_TERMS = 40
_ENCODINGS = (
    *("UTF-8", "UTF-16", "Windows-1252", "Windows-1250", "Windows-1251", "MacRoman"),
    *("CP850", "Shift_JIS", "CP949", "GB18030", "Big5"),
)
SWITCH_LABELS = {
    "sort_tags": gettext_lazy("Sort the tags"),
    "hide_samples": gettext_lazy("Hide the sample cards"),
    "add_only": gettext_lazy("Add only"),
    "skip_bad_rows": gettext_lazy("Skip bad rows"),
    "retire_absent": gettext_lazy("Retire absent cards"),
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


def read_sheets(request: HttpRequest) -> list[Source]:
    files = request.FILES.getlist("files")
    if sum(file.size or 0 for file in files) > settings.LIMITS.sheet_bytes:
        raise InputError(Problem("file_too_large", {"limit": settings.LIMITS.sheet_bytes}))
    named = [(tidy(file.name or ""), file.read()) for file in files]
    if (text := request.POST.get("text", "")).strip():
        named.append((_("Pasted table"), text.encode()))
    sources: dict[str, Source] = {}
    for number, (name, data) in enumerate(named, start=1):
        unique = f"{number}-{name}" if name in sources else name
        sources[unique] = Source(unique, data)
    return list(sources.values())


def read_choices(form: QueryDict, before: Choices) -> Choices:
    """A control that the form lacks keeps its choice, since a preview shows only some."""
    choices = deepcopy(before)
    plain = {"block": choices.blocks, "tab": choices.tabs, "encoding": choices.encodings}
    for name, text in form.dict().items():
        kind, _colon, subject = name.partition(":")
        value = str(text) if kind == "tab" else tidy(str(text))
        if kind == "column":
            for header in [each for each in choices.columns if fold(each) == fold(subject)]:
                subject = header
            _choose(choices.columns, subject, value)
        elif kind == "term":
            field, _colon, term = subject.partition(":")
            _choose(choices.terms.setdefault(field, {}), term, value)
        elif kind == "set":
            choices.constants[subject] = value
        elif kind in plain:
            _choose(plain[kind], subject, value, nothing=None)
    if added := form.get("add_field"):
        choices.constants.setdefault(added, "")
    choices.terms = {field: terms for field, terms in choices.terms.items() if terms}
    choices.apart = sorted(set(form.getlist("apart")))
    choices.switches = [name for name in SWITCHES if name in form]
    return choices


def shown_headers(form: QueryDict) -> list[str]:
    return [name.removeprefix("column:") for name in form if name.startswith("column:")]


def _choose(chosen: dict[str, str], key: str, value: str, nothing: str | None = _NOTHING) -> None:
    if value:
        chosen[key] = "" if value == nothing else value
    else:
        chosen.pop(key, None)


def controls(draft: ImportDraft, plan: Plan, pool: rules.CardPool) -> dict[str, Any]:
    choices, labels = draft.choices, field_labels(pool.game)
    merged = (name for names in plan.merged_spellings.values() for name in names)
    return {
        "fields": list(labels.items()),
        "settable": [each for each in labels.items() if each[0] not in ("name", "id")],
        "files": [_file_controls(source, choices) for source in draft.uploaded],
        "columns": list(_column_controls(plan, choices, labels)),
        "constants": [
            Control(f"set:{name}", labels.get(name, name), value)
            for name, value in choices.constants.items()
        ],
        "terms": list(_term_groups(plan, choices, pool)),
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


def _file_controls(source: Source, choices: Choices) -> dict[str, Any]:
    name = source.name
    if not source.data.startswith(b"PK\x03\x04"):
        encoding = Control(f"encoding:{name}", name, choices.encodings.get(name, ""))
        return {"control": encoding, "offered": _ENCODINGS}
    tab = Control(f"tab:{name}", name, choices.tabs.get(name, ""))
    return {"control": tab, "tab": True, "offered": _tabs(source)}


def _tabs(source: Source) -> list[str]:
    try:
        return [table.tab for table in read_tables(source, len, settings.LIMITS) if table.tab]
    except InputError:
        return []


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
    chosen = {fold(header): name or _NOTHING for header, name in choices.columns.items()}
    headers = {fold(header): header for each in plan.headers.values() for header in each if header}
    filled = [(fold(h), name) for columns in plan.columns.values() for name, h in columns.items()]
    for place, (key, header) in enumerate(headers.items()):
        if place < _MOST_CONTROLS or key in chosen:
            read_as = dict.fromkeys(labels[name] for each, name in filled if each == key)
            yield Control(f"column:{header}", header, chosen.get(key, ""), ", ".join(read_as))


def _term_groups(plan: Plan, choices: Choices, pool: rules.CardPool) -> Iterator[dict[str, Any]]:
    unknown = [each for each in (*plan.errors, *plan.notices) if each.code == "unknown_value"]
    for name, field in pool.game.fields.items():
        chosen, close = choices.terms.get(name, {}), plan.close_terms.get(name, {})
        refused = {
            each.values["name"]: [each.suggestion] if each.suggestion else []
            for each in unknown
            if each.values["field"] == field.label
        }
        near = refused | close
        terms = list(dict.fromkeys([*near, *chosen, *plan.new_terms.get(name, ())]))
        if terms:
            shown = [
                Control(
                    f"term:{name}:{term}",
                    term,
                    chosen[term] or _NOTHING if term in chosen else "",
                    ", ".join(near.get(term, ())),
                )
                for term in sorted(terms[:_MOST_TERMS], key=fold)
            ]
            yield {
                "field": field,
                "controls": shown,
                "more": len(terms) - len(shown),
                "known": _known_terms(pool, name),
            }


def _known_terms(pool: rules.CardPool, name: str) -> list[str]:
    if name in pool.game.terms:
        return [term.name for term in pool.game.terms[name]]
    return sorted({term for card in pool.cards for term in card.terms(name)})
