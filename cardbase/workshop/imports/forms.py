"""Reading the import's two forms: the sheets, and the choices on their preview."""

from copy import deepcopy

from django.conf import settings
from django.http import HttpRequest, QueryDict
from django.utils.translation import gettext as _

from cardbase.spreadsheets.reading.sources import unpack
from cardbase.spreadsheets.reading.tables import Source
from cardbase.workshop.imports.choices import SWITCHES, Choices
from cardbase.workshop.uploads.receiving import received
from rules.folding import fold, tidy

NOTHING = "-"  # As a choice, it skips a column or drops a term.


def read_sheets(request: HttpRequest) -> list[Source]:
    files, folder = request.FILES.getlist("files"), request.FILES.getlist("folder")
    sources = received(files, folder, request.POST.get("listing", ""))
    if (text := request.POST.get("text", "")).strip():
        sources.append(Source(_("Pasted table"), text.encode()))
    if sources:
        unpack(sources, settings.LIMITS)  # Nothing is kept that has no preview.
    return sources


def read_choices(form: QueryDict, before: Choices) -> Choices:
    """A control that the form lacks keeps its choice, since a preview shows only some."""
    choices = deepcopy(before)
    plain = {
        "block": choices.blocks,
        "encoding": choices.encodings,
        "rename": choices.renames,
        "answer": choices.answers,
        "erase": choices.erasures,
        "add": choices.additions,
    }
    for name, text in form.dict().items():
        kind, _colon, subject = name.partition(":")
        value = tidy(str(text))
        if kind == "column":
            for header in [each for each in choices.columns if fold(each) == fold(subject)]:
                subject = header
            _choose(choices.columns, subject, value)
        elif kind == "term":
            field, _colon, term = subject.partition(":")
            _choose(choices.terms.setdefault(field, {}), term, value)
        elif kind == "set":
            choices.constants[subject] = value
        elif kind == "table":
            choices.skipped_tables = _listed(choices.skipped_tables, subject, wanted=not value)
        elif kind == "side":
            choices.wanted_tables = _listed(choices.wanted_tables, subject, wanted=bool(value))
        elif kind == "header":
            choices.headerless, choices.plain = value == NOTHING, value == "plain"
        elif kind in plain:
            _choose(plain[kind], subject, value, nothing=None)
    if added := form.get("add_field"):
        choices.constants.setdefault(added, "")
    choices.terms = {field: terms for field, terms in choices.terms.items() if terms}
    choices.apart = sorted(set(form.getlist("apart")))
    choices.switches = [name for name in SWITCHES if name in form]
    return choices


def _listed(names: list[str], name: str, *, wanted: bool) -> list[str]:
    """Give the names with or without this one, and unchanged if they are so already."""
    others = [each for each in names if fold(each) != fold(name)]
    if not wanted:
        return others
    return names if others != names else [*names, name]


def _choose(chosen: dict[str, str], key: str, value: str, nothing: str | None = NOTHING) -> None:
    if value:
        chosen[key] = "" if value == nothing else value
    else:
        chosen.pop(key, None)
