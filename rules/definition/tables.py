"""Reading TOML tables so that one mistake does not hide the next."""

import re
import tomllib
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from typing import Any, TypeVar, cast

from pydantic import BaseModel, ConfigDict, ValidationError
from pydantic_core import ErrorDetails

from rules.folding import suggest
from rules.problems import InputError, Problem

_EXPECTED_CODES = {
    "int_type": "expected_integer",
    "float_type": "expected_number",
    "string_type": "expected_text",
    "string_too_short": "expected_text",
    "string_too_long": "expected_short_text",
    "bool_type": "expected_boolean",
    "date_type": "expected_date",
    "list_type": "expected_list",
    "dict_type": "expected_table",
    "model_type": "expected_table",
}

DEEPEST_KEY = 50
_KEY_PART = r"""[ \t]*+(?:[\w-]++|"(?:[^"\\\n]|\\.)*+"|'[^'\n]*+')[ \t]*+"""
_DEEP_KEY = re.compile(rf"(?:^\ufeff?|[\[{{,])(?:{_KEY_PART}\.){{{DEEPEST_KEY}}}", re.MULTILINE)


class Table(BaseModel):
    model_config = ConfigDict(extra="forbid", strict=True, defer_build=True)


T = TypeVar("T", bound=Table)


def parse_toml(text: str) -> dict[str, Any]:
    # tomllib needs quadratic time and memory for the parts of a key.
    if deep := _DEEP_KEY.search(text):
        number = text.count("\n", 0, deep.end()) + 1
        raise InputError(Problem("nested_too_deep", {"limit": DEEPEST_KEY}, line=number))
    try:
        return tomllib.loads(text.removeprefix("\ufeff"))
    except (ValueError, RecursionError) as error:
        line = re.search(r"at line (\d+)", str(error))
        problem = Problem("bad_toml", {"detail": str(error)}, line=int(line[1]) if line else None)
        raise InputError(problem) from None


class Mistakes:
    """Gathers the mistakes of one file, each under its key."""

    def __init__(self) -> None:
        self.found: list[Problem] = []

    def add(self, key: str, code: str, suggestion: str | None = None, **values: object) -> None:
        self._keep(Problem(code, values, suggestion, key=key))

    @contextmanager
    def under(self, key: str) -> Iterator[None]:
        """Record an InputError from the block under `key`, and carry on."""
        try:
            yield
        except InputError as error:
            for problem in error.problems:
                self._keep(problem.at(key=key))

    def read(self, shape: type[T], data: object, key: str) -> T:
        """The sound part of a table: a faulty key is reported, and left at its default.

        A faulty key that has no default is absent from `model_fields_set`.
        """
        try:
            return shape.model_validate(data)
        except ValidationError as error:
            details = error.errors()
        table = data if isinstance(data, Mapping) else {}
        # A union reports once for each of its sides, and the first says enough.
        faulty = {detail["loc"][:1]: detail for detail in reversed(details)}
        meant = {_meant_key(shape, detail) for detail in details}
        for detail in reversed(faulty.values()):
            if detail["type"] != "missing" or detail["loc"][0] not in meant:
                self._report(shape, detail, key)
        sound = {name: value for name, value in table.items() if (name,) not in faulty}
        try:
            return shape.model_validate(sound)
        except ValidationError:
            return _without_required(shape, sound)

    def raise_if_any(self) -> None:
        if self.found:
            raise InputError(self.found)

    def _keep(self, problem: Problem) -> None:
        if problem not in self.found:
            self.found.append(problem)

    def _report(self, shape: type[Table], detail: ErrorDetails, table_key: str) -> None:
        name = str(detail["loc"][0]) if detail["loc"] else ""
        key = ".".join(filter(None, (table_key, name)))
        if detail["type"] == "extra_forbidden":
            choices = _keys(shape)
            self.add(key, "unknown_key", _meant_key(shape, detail), name=name, choices=choices)
        elif detail["type"] == "missing":
            self.add(key, "missing_key", name=name)
        elif detail["type"] == "literal_error":
            choices = re.findall(r"'([^']*)'", detail["ctx"]["expected"])
            given = str(detail["input"])
            self.add(key, "not_a_choice", suggest(given, choices), name=given, choices=choices)
        elif detail["type"] in _EXPECTED_CODES:
            self.add(key, _EXPECTED_CODES[detail["type"]])
        else:
            self.add(key, "bad_value", detail=detail["msg"])


def _meant_key(shape: type[Table], detail: ErrorDetails) -> str | None:
    if detail["type"] != "extra_forbidden":
        return None
    return suggest(str(detail["loc"][0]), _keys(shape))


def _keys(shape: type[Table]) -> list[str]:
    return [field.alias or name for name, field in shape.model_fields.items()]


def _without_required(shape: type[T], sound: Mapping[str, Any]) -> T:
    table = cast(T, shape.model_construct())
    for name, value in sound.items():
        shape.__pydantic_validator__.validate_assignment(table, name, value)
    return table
