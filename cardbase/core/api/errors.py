"""Whatever goes wrong under the API is answered in one shape: `ErrorsJson`."""

import logging
from collections.abc import Iterable, Iterator
from typing import Annotated, Any

from django.core.exceptions import RequestDataTooBig, SuspiciousOperation
from django.http import Http404
from pydantic import Field
from rest_framework import exceptions, status
from rest_framework.response import Response
from rest_framework.views import exception_handler

from cardbase.core.api.answers import Answer, CardNameJson, From, Json
from cardbase.core.faults import fault_of
from cardbase.core.problems import describe_problem
from rules import InputError, Problem

logger = logging.getLogger(__name__)


class Refusal(InputError):
    """A problem with a status of its own, and the cards that the client may choose from."""

    def __init__(self, status_code: int, problem: Problem, *choices: CardNameJson) -> None:
        super().__init__(problem)
        self.status_code = status_code
        self.choices = choices


class ProblemJson(Answer):
    code: str = Field(description="For programs: it never changes, and is not translated.")
    message: Annotated[str, From(lambda problem: describe_problem(problem, place=False))]
    parameter: Annotated[str | None, From(lambda problem: problem.key or None)] = Field(
        description="The parameter or key at fault."
    )
    position: int | None = Field(description="An offset into the query, from 0.")
    line: int | None = Field(description="A line of the decklist, from 1.")
    suggestion: str | None
    choices: list[CardNameJson] = Field(description="The cards that a name may have meant.")


class ErrorsJson(Answer):
    errors: list[ProblemJson] = Field(min_length=1)


def problems_json(problems: Iterable[Problem], *choices: CardNameJson) -> list[ProblemJson]:
    return [ProblemJson.read(problem, choices=choices) for problem in problems]


def error_response(error: Exception, context: Json) -> Response:
    if fault_of(error):
        raise error  # The middleware answers, as it does for pages.
    if isinstance(error, RequestDataTooBig):
        error = Refusal(status.HTTP_413_REQUEST_ENTITY_TOO_LARGE, Problem("form_too_large"))
    if isinstance(error, SuspiciousOperation | RecursionError):
        error = InputError(Problem("unreadable_request"))
    if isinstance(error, Refusal):
        return _response(problems_json(error.problems, *error.choices), error.status_code)
    if isinstance(error, InputError):
        return _response(problems_json(error.problems), status.HTTP_400_BAD_REQUEST)
    if isinstance(error, Http404):
        error = exceptions.NotFound()  # Django's own message would name our models.
    usual = exception_handler(error, context)
    if usual is None:
        logger.error("The API failed on %r", context["request"].path, exc_info=error)
        return error_response(exceptions.APIException(code="server_error"), context)
    usual.data = ErrorsJson(errors=list(_entries(usual.data))).as_json()
    return usual


def _entries(detail: Any, parameter: str | None = None) -> Iterator[ProblemJson]:
    if isinstance(detail, dict):
        for key, inner in detail.items():
            # A list's mistakes come by the index of the item.
            is_name = isinstance(key, str) and key not in ("detail", "non_field_errors")
            yield from _entries(inner, key if is_name else parameter)
    elif isinstance(detail, list):
        for inner in detail:
            yield from _entries(inner, parameter)
    else:
        problem = Problem(detail.code)
        yield ProblemJson.read(problem, message=str(detail), parameter=parameter, choices=[])


def _response(errors: list[ProblemJson], status_code: int) -> Response:
    return Response(ErrorsJson(errors=errors).as_json(), status=status_code)
