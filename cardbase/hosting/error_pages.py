"""Answers that come from outside any view. They need neither the database nor the disk."""

import sys
from typing import Any

from django.conf import settings
from django.core.exceptions import RequestDataTooBig, TooManyFieldsSent, TooManyFilesSent
from django.http import HttpRequest, HttpResponse, JsonResponse
from django.template.loader import render_to_string
from django.utils.cache import add_never_cache_headers
from django.utils.translation import gettext_lazy as _
from django.views import defaults

from cardbase.core.api.errors import ErrorsJson, problems_json
from cardbase.core.faults import fault_of, report_fault
from cardbase.core.problems import describe_problem
from rules import Problem

_HEADINGS = {
    400: _("The site cannot do that"),
    413: _("That is too large"),
    429: _("Please wait a moment"),
    503: _("The site is unavailable"),
}
_SECONDS_AFTER_A_FAULT = 30


def refuse(request: HttpRequest, status: int, *problems: Problem, wait: int = 0) -> HttpResponse:
    response: HttpResponse
    if request.path.startswith("/api/"):
        response = JsonResponse(ErrorsJson(errors=problems_json(problems)).as_json(), status=status)
    else:
        context = {"heading": _HEADINGS[status], "text": " ".join(map(describe_problem, problems))}
        response = HttpResponse(render_to_string("accounts/notice.html", context), status=status)
    if wait:
        response["Retry-After"] = wait
    add_never_cache_headers(response)
    return response


def refuse_for_fault(request: HttpRequest, fault: Problem) -> HttpResponse:
    told = report_fault(fault, f"{request.method} {request.path!r}")
    return refuse(request, 503, told, wait=_SECONDS_AFTER_A_FAULT)


def bad_request(request: HttpRequest, exception: Exception) -> HttpResponse:
    too_large = RequestDataTooBig | TooManyFieldsSent | TooManyFilesSent
    if isinstance(exception, too_large) and request.method != "GET":
        return refuse(request, 413, Problem("form_too_large"))
    return defaults.bad_request(request, exception)


def server_error(request: HttpRequest) -> HttpResponse:
    fault = fault_of(sys.exception())
    return refuse_for_fault(request, fault) if fault else defaults.server_error(request)


def locked_out(request: HttpRequest, *_details: Any) -> HttpResponse:
    wait = int(settings.AXES_COOLOFF_TIME.total_seconds())
    return refuse(request, 429, Problem("locked_out", {"minutes": wait // 60}), wait=wait)
