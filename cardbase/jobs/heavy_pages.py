"""Answers a page that takes seconds in another process, so that others keep their interpreter."""

import pickle
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from functools import cache
from io import BytesIO
from threading import Lock, Timer
from typing import TypeVar, cast

import django
from django.core.handlers.wsgi import WSGIHandler, WSGIRequest
from django.db import connections
from django.http import HttpRequest, HttpResponse, HttpResponseBase
from django.utils.translation import get_language, override

from cardbase.core.processes import Worker, WorkerDiedError
from cardbase.core.rates import COUNTED
from rules import InputError, Problem

_Result = TypeVar("_Result")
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
        worker = self._worker = Worker(f"{__name__}:call_here", _NICENESS)
        try:
            yield
        finally:
            self._worker = None
            worker.stop()

    def answer(self, request: HttpRequest) -> HttpResponse | None:
        """Have the other process answer, or give None if this one has to. Files are not sent."""
        if not self._worker:
            return None
        environ = {name: value for name, value in request.META.items() if isinstance(value, str)}
        return cast(HttpResponse, self.call(answer_here, environ, request.POST.urlencode()))

    def call(self, function: Callable[..., _Result], *arguments: object) -> _Result:
        """Run a module's function in the other process, if there is one. InputError comes back."""
        if not (worker := self._worker):
            return function(*arguments)
        with self._turn:
            if self._ending:
                self._ending.cancel()
            try:
                result = worker.call(pickle.dumps((function, arguments)), get_language())
            except WorkerDiedError:
                raise InputError(Problem("job_killed")) from None
            finally:
                self._ending = Timer(_IDLE_SECONDS, self._end, [worker])
                self._ending.daemon = True
                self._ending.start()
        if isinstance(result, InputError):
            raise result
        return cast(_Result, result)

    def _end(self, worker: Worker) -> None:
        with self._turn:
            worker.stop()


heavy_pages = HeavyPages()


def call_here(call: bytes, language: str) -> object:
    """What the other process runs. The call is unpickled late, since models need Django set up."""
    _handler()
    function, arguments = pickle.loads(call)
    try:
        with override(language):
            return function(*arguments)
    except InputError as error:
        return error
    finally:
        connections.close_all()


def answer_here(environ: dict[str, str], form: str) -> HttpResponseBase:
    """Answer the whole request again, with all of its guards."""
    body = {"CONTENT_TYPE": "application/x-www-form-urlencoded", "CONTENT_LENGTH": str(len(form))}
    request = WSGIRequest({**environ, **body, "wsgi.input": BytesIO(form.encode()), COUNTED: True})
    response = _handler().get_response(request)
    response.close()
    return response


@cache
def _handler() -> WSGIHandler:
    django.setup()
    return WSGIHandler()
