"""A Problem as a sentence that names the place and the cause."""

from collections.abc import Mapping
from functools import cache
from importlib import import_module
from pathlib import Path
from types import ModuleType

from django.apps import apps
from django.conf import settings
from django.utils.translation import gettext as _

from rules import Problem

_MOST_LISTED = 20


def describe_problem(problem: Problem, place: bool = True) -> str:
    values = {name: _written(value) for name, value in problem.values.items()}
    sentence = str(_messages()[problem.code]) % values
    if problem.suggestion:
        sentence += " " + _("Did you mean “%(name)s”?") % {"name": problem.suggestion}
    where = describe_place(problem) if place else ""
    return f"{where}: {sentence}" if where else sentence


def describe_place(problem: Problem) -> str:
    parts = [problem.file, problem.key]
    if problem.line is not None:
        pattern = _("row %(number)s") if problem.column else _("line %(number)s")
        parts.append(pattern % {"number": problem.line})
    if problem.column:
        parts.append(_("column “%(name)s”") % {"name": problem.column})
    if problem.position is not None:
        parts.append(_("position %(number)s") % {"number": problem.position + 1})
    return ", ".join(filter(None, parts))


@cache
def _messages() -> Mapping[str, object]:
    return {code: text for module in message_modules() for code, text in module.MESSAGES.items()}


def message_modules() -> list[ModuleType]:
    """Find every `messages.py` of the project. Each words the problems of its own folder."""
    roots = [Path(apps.get_app_config(label).path) for label in settings.PROJECT_PACKAGES]
    return [
        import_module(".".join(path.relative_to(root.parent).with_suffix("").parts))
        for root in roots
        for path in sorted(root.rglob("messages.py"))
    ]


def _written(value: object) -> str:
    if isinstance(value, Problem):
        return describe_problem(value, place=False)
    if not isinstance(value, list | tuple):
        return str(value)
    return ", ".join(map(str, value[:_MOST_LISTED])) + (", …" if value[_MOST_LISTED:] else "")


def point_at(text: str, problem: Problem) -> dict[str, str]:
    """The sentence, and the query cut in three around the word at fault."""
    mistake = {"message": describe_problem(problem, place=False)}
    if (start := problem.position) is not None:
        word, space, rest = text[start:].partition(" ")
        mistake |= {"before": text[:start], "at": word or " ", "after": space + rest}
    return mistake
