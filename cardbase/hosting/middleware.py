from collections.abc import Callable
from typing import Any

from django.conf import settings
from django.core.exceptions import DisallowedHost
from django.http import HttpRequest, HttpResponse
from django.http.request import split_domain_port
from django.utils.deprecation import MiddlewareMixin

from cardbase.core.faults import fault_of
from cardbase.core.rates import COUNTED, seconds_to_wait
from cardbase.hosting.addresses import is_nearby
from cardbase.hosting.error_pages import refuse, refuse_for_fault
from rules import InputError, Problem


class GuardMiddleware(MiddlewareMixin):
    """Turns away unknown hosts and floods, and explains what a view could not deal with."""

    def process_request(self, request: HttpRequest) -> None:
        if settings.NEARBY_HOSTS_ONLY and not is_nearby(split_domain_port(request.get_host())[0]):
            raise DisallowedHost(f"{request.get_host()!r} is not on this network.")

    def process_view(
        self, request: HttpRequest, view: Callable[..., Any], *_arguments: Any
    ) -> HttpResponse | None:
        if COUNTED in request.META:
            return None
        if wait := seconds_to_wait(request.META.get("REMOTE_ADDR", ""), view):
            return refuse(request, 429, Problem("too_many_requests", {"seconds": wait}), wait=wait)
        return None

    def process_exception(self, request: HttpRequest, error: Exception) -> HttpResponse | None:
        if isinstance(error, InputError):
            return refuse(request, 400, *error.problems)
        fault = fault_of(error)
        return refuse_for_fault(request, fault) if fault else None
