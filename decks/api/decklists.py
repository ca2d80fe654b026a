"""A decklist in a request: in JSON, in a form, as an uploaded file, or as the whole body."""

from collections.abc import Mapping
from typing import IO, Any

from django.conf import settings
from django.core.files.uploadedfile import UploadedFile
from django.http import QueryDict
from drf_spectacular.utils import OpenApiExample
from rest_framework import parsers, status
from rest_framework.request import Request

from cardbase.core.api.base import ApiView
from cardbase.core.api.errors import Refusal
from cardbase.core.api.parameters import Text
from rules import Problem

_BYTES_PER_ESCAPED_BYTE = 3  # As in %C3.


class DecklistField(Text):
    """Gives bytes, so that the list is read just as a file is."""

    def run_validation(self, data: Any = ...) -> bytes:
        if isinstance(data, UploadedFile):
            return bytes(data.read())
        return data if isinstance(data, bytes) else super().run_validation(data).encode()


class PlainTextParser(parsers.BaseParser):
    media_type = "text/plain"

    def parse(
        self, stream: IO[Any], media_type: str | None = None, parser_context: Any = None
    ) -> dict[str, bytes]:
        return {"decklist": stream.read()}


PARSERS = (parsers.JSONParser, parsers.FormParser, parsers.MultiPartParser, PlainTextParser)
EXAMPLES = [OpenApiExample("A list", {"decklist": "3 Card Name"}, request_only=True)]


class DecklistView(ApiView):
    parser_classes: tuple[type[parsers.BaseParser], ...] = PARSERS

    def initial(self, request: Request, *args: Any, **kwargs: Any) -> None:
        _refuse_large_body(request)
        super().initial(request, *args, **kwargs)


def bodies(values: type) -> dict[str, Any]:
    """List, for the schema, the kinds of body that `PARSERS` read."""
    kinds: dict[str, Any] = {parser.media_type: values for parser in PARSERS}
    return kinds | {PlainTextParser.media_type: {"type": "string"}}


def _refuse_large_body(request: Request) -> None:
    """Refuse by the stated length, before the check for CSRF or anything else reads the body."""
    limit = settings.LIMITS.decklist_bytes * _BYTES_PER_ESCAPED_BYTE
    length = request.headers.get("Content-Length", "")
    if length.isdecimal() and float(length) > limit:
        problem = Problem("request_too_large", {"limit": limit})
        raise Refusal(status.HTTP_413_REQUEST_ENTITY_TOO_LARGE, problem)


def sent_values(request: Request, repeated: str = "") -> object:
    """Put the body's values over the query's. A body that is no object is left to be refused.

    In a form or a query, the value that is named `repeated` may be given several times.
    """
    body = request.data.dict() if isinstance(request.data, QueryDict) else request.data
    if not isinstance(body, Mapping):
        return body
    source = request.data if repeated in body else request.query_params
    listed = (
        {repeated: source.getlist(repeated)} if repeated and isinstance(source, QueryDict) else {}
    )
    return {**request.query_params.dict(), **body, **listed}
