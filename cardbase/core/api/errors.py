"""Whatever goes wrong under the API is answered in one shape: `shapes.Errors`."""

import logging
from collections.abc import Iterable, Iterator
from typing import Any

from django.core.exceptions import RequestDataTooBig, SuspiciousOperation
from django.http import Http404
from rest_framework import exceptions, status
from rest_framework.response import Response
from rest_framework.views import exception_handler

from cardbase.core.api import shapes
from cardbase.core.faults import fault_of
from cardbase.core.problems import describe_problem
from rules import InputError, Problem

Json = dict[str, Any]

logger = logging.getLogger(__name__)


class Refusal(InputError):
    """A problem with a status of its own, and the cards that the client may choose from."""

    def __init__(self, status_code: int, problem: Problem, choices: Iterable[Json] = ()) -> None:
        super().__init__(problem)
        self.status_code = status_code
        self.choices = list(choices)


def problem_json(problem: Problem, choices: Iterable[Json] = ()) -> Json:
    return _entry(
        problem.code,
        describe_problem(problem, place=False),
        parameter=problem.key or None,
        position=problem.position,
        line=problem.line,
        suggestion=problem.suggestion,
        choices=list(choices),
    )


def error_response(error: Exception, context: Json) -> Response:
    if fault_of(error):
        raise error  # The middleware answers, as it does for pages.
    if isinstance(error, RequestDataTooBig):
        error = Refusal(status.HTTP_413_REQUEST_ENTITY_TOO_LARGE, Problem("form_too_large"))
    if isinstance(error, SuspiciousOperation | RecursionError):
        error = InputError(Problem("unreadable_request"))
    if isinstance(error, Refusal):
        return _response([problem_json(error.problems[0], error.choices)], error.status_code)
    if isinstance(error, InputError):
        return _response(map(problem_json, error.problems), status.HTTP_400_BAD_REQUEST)
    if isinstance(error, Http404):
        error = exceptions.NotFound()  # Django's own message would name our models.
    usual = exception_handler(error, context)
    if usual is None:
        logger.error("The API failed on %r", context["request"].path, exc_info=error)
        return error_response(exceptions.APIException(code="server_error"), context)
    usual.data = {"errors": list(_entries(usual.data))}
    return usual


def _entries(detail: Any, parameter: str | None = None) -> Iterator[Json]:
    if isinstance(detail, dict):
        for key, inner in detail.items():
            # A list's mistakes come by the index of the item.
            is_name = isinstance(key, str) and key not in ("detail", "non_field_errors")
            yield from _entries(inner, key if is_name else parameter)
    elif isinstance(detail, list):
        for inner in detail:
            yield from _entries(inner, parameter)
    else:
        yield _entry(detail.code, str(detail), parameter=parameter)


def _entry(code: str, message: str, **known: object) -> Json:
    blank: Json = {**dict.fromkeys(shapes.Problem.model_fields), "choices": []}
    return blank | {"code": code, "message": message} | known


def _response(entries: Iterable[Json], status_code: int) -> Response:
    return Response({"errors": list(entries)}, status=status_code)
