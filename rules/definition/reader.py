import re
from collections.abc import Iterable, Mapping
from dataclasses import replace
from typing import Any

from rules.definition.formats import FormatReader
from rules.definition.lists import read_list_form
from rules.definition.notes import read_checks, read_curve, read_phrases, read_questions
from rules.definition.schema import GameTable, SetupTable, ZoneTable
from rules.definition.table import read_attack, read_table
from rules.definition.tables import Mistakes, parse_toml
from rules.definition.vocabulary import label_for, read_fields, read_terms
from rules.folding import fold, suggest
from rules.limits import DEFAULT_LIMITS, Limits
from rules.model.game import FORMAT_VERSION, MAIN, Game, Setup, Zone
from rules.model.terms import Term
from rules.problems import InputError, Problem

_SLUG = re.compile(r"[a-z0-9][a-z0-9_-]{0,49}")
_ID = re.compile(r"\w[\w-]{0,49}")
_FORMAT_WITHOUT_RULES = {"open": {"name": "Open"}}


def parse_game(
    source: str | Mapping[str, Any],
    *,
    imported_terms: Mapping[str, Iterable[Term]] | None = None,
    limits: Limits = DEFAULT_LIMITS,
) -> Game:
    """Read a game file, as text or as its tables, or raise InputError with every mistake.

    `imported_terms` are, by field, the terms that cards brought and the file does not declare.
    """
    data = parse_toml(source) if isinstance(source, str) else source
    _refuse_other_version(data.get("format_version"))
    mistakes = Mistakes()
    table = mistakes.read(GameTable, data, "")
    _check_ids(table, mistakes)
    fields = read_fields(table.fields, mistakes)
    zones = {
        name: mistakes.read(ZoneTable, zone, f"zones.{name}") for name, zone in table.zones.items()
    }
    game = Game(
        slug=getattr(table, "slug", ""),
        name=getattr(table, "name", ""),
        language=table.language,
        description=table.description,
        fields=fields,
        terms=read_terms(table, fields, imported_terms or {}, mistakes),
        zones={name: _zone(name, zone, mistakes) for name, zone in zones.items()},
        formats={},
        markup=table.markup or "",
        keep_cells=table.keep_cells,
        lists=read_list_form(table.lists, mistakes),
    )
    # Queries are read against the fields, terms and zones, so they come second.
    reader = FormatReader(game, mistakes, limits)
    game = replace(
        game,
        identity=_identity(table.identity, game, mistakes),
        zones={
            name: replace(
                zone, takes=reader.query(zones[name].takes, f"zones.{name}.takes", "card")
            )
            for name, zone in game.zones.items()
        },
        setup=None if table.setup is None else _setup(table.setup, reader),
        formats=reader.formats(table.formats or _FORMAT_WITHOUT_RULES),
        phrases=read_phrases(table.phrases, reader),
        curve=None if table.curve is None else read_curve(table.curve, reader),
        checks=read_checks(table.checks, reader),
        attack=None if table.attack is None else read_attack(table.attack, reader),
        questions=read_questions(table.odds, reader),
    )
    game = replace(game, table=read_table(table.table, game.setup, reader))
    mistakes.raise_if_any()
    return game


def _refuse_other_version(version: object) -> None:
    # A newer file may have keys that we do not know, and reporting each would only mislead.
    if type(version) is int and version != FORMAT_VERSION:
        code = "newer_version" if version > FORMAT_VERSION else "bad_version"
        values = {"version": version, "supported": FORMAT_VERSION}
        raise InputError(Problem(code, values, key="format_version"))


def _check_ids(table: GameTable, mistakes: Mistakes) -> None:
    if "slug" in table.model_fields_set and not _SLUG.fullmatch(table.slug):
        hint = "-".join(re.findall(r"[a-z0-9]+", fold(table.slug)))[:50]
        mistakes.add("slug", "bad_slug", hint or None, name=table.slug)
    for section, names in (("zones", table.zones), ("formats", table.formats)):
        for name in names:
            if not _ID.fullmatch(name):
                mistakes.add(f"{section}.{name}", "bad_id", name=name)
    if MAIN not in table.zones:
        mistakes.add(f"zones.{MAIN}", "missing_key", name=MAIN)


def _zone(name: str, table: ZoneTable, mistakes: Mistakes) -> Zone:
    if table.only and table.takes is None:
        mistakes.add(f"zones.{name}.only", "needs_key", name="only", other="takes")
    label = table.label or label_for(name)
    aliases, flags = tuple(table.aliases), (table.optional, table.only)
    return Zone(name, label, aliases, table.names, table.leader, None, *flags)


def _identity(names: list[str], game: Game, mistakes: Mistakes) -> tuple[str, ...]:
    identity = ["name"]
    for name in names:
        if field := game.find_field(name):
            identity.append(field.name)
            if field.private:
                mistakes.add("identity", "private_field", name=field.name)
        else:
            mistakes.add("identity", "unknown_field", suggest(name, game.fields), name=name)
    return tuple(dict.fromkeys(identity))


def _setup(data: Mapping[str, Any], reader: FormatReader) -> Setup:
    table = reader.mistakes.read(SetupTable, data, "setup")
    set_aside = reader.query(table.set_aside, "setup.set_aside", "card")
    return Setup(getattr(table, "hand", 0), table.draw, table.mulligan, set_aside)
