"""Answers a page that takes seconds in another process, so that others keep their interpreter."""

from collections.abc import Iterator
from contextlib import contextmanager
from functools import cache
from io import BytesIO
from threading import Lock, Timer

import django
from django.core.handlers.wsgi import WSGIHandler, WSGIRequest
from django.http import HttpRequest, HttpResponse, HttpResponseBase

from cardbase.core.processes import Worker, WorkerDiedError
from cardbase.core.rates import COUNTED
from rules import InputError, Problem

_NICENESS = 2
_IDLE_SECONDS = 300  # The process then ends, and its memory is free again.


class HeavyPages:
    """One process answers one page at a time, and only while `running`."""

    def __init__(self) -> None:
        self._worker: Worker | None = None
        self._turn = Lock()
        self._ending: Timer | None = None

    @contextmanager
    def running(self) -> Iterator[None]:
        worker = self._worker = Worker(f"{__name__}:answer_here", _NICENESS)
        try:
            yield
        finally:
            self._worker = None
            worker.stop()

    def answer(self, request: HttpRequest) -> HttpResponse | None:
        """Have the other process answer a GET, or give None if this one has to."""
        if not (worker := self._worker):
            return None
        environ = {name: value for name, value in request.META.items() if isinstance(value, str)}
        with self._turn:
            if self._ending:
                self._ending.cancel()
            try:
                response: HttpResponse = worker.call(environ)
            except WorkerDiedError:
                raise InputError(Problem("job_killed")) from None
            finally:
                self._ending = Timer(_IDLE_SECONDS, self._end, [worker])
                self._ending.daemon = True
                self._ending.start()
        return response

    def _end(self, worker: Worker) -> None:
        with self._turn:
            worker.stop()


heavy_pages = HeavyPages()


def answer_here(environ: dict[str, str]) -> HttpResponseBase:
    """What the other process runs: the whole request again, with all of its guards."""
    request = WSGIRequest({**environ, "wsgi.input": BytesIO(), COUNTED: True})
    response = _handler().get_response(request)
    response.close()
    return response


@cache
def _handler() -> WSGIHandler:
    django.setup()
    return WSGIHandler()
