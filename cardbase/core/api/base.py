"""What every view of the API shares. Authentication is set in `settings.REST_FRAMEWORK`."""

from collections.abc import Callable, Sequence
from typing import Any, TypeVar

from django.core.paginator import InvalidPage, Paginator
from django.db.models import QuerySet
from django.http import HttpRequest, HttpResponseBase, QueryDict
from django.utils.cache import patch_cache_control
from drf_spectacular.utils import OpenApiResponse, extend_schema
from rest_framework.exceptions import NotFound
from rest_framework.negotiation import DefaultContentNegotiation
from rest_framework.renderers import BaseRenderer
from rest_framework.request import Request
from rest_framework.utils.urls import replace_query_param
from rest_framework.views import APIView

from cardbase.core.api import shapes
from cardbase.core.api.errors import Json
from cardbase.core.api.parameters import Paging

Item = TypeVar("Item")
Handler = TypeVar("Handler", bound=Callable[..., Any])


class AlwaysJson(DefaultContentNegotiation):
    """Ignores `Accept`, and leaves `?format=` free to name a game's format."""

    def select_renderer(
        self, request: Request, renderers: Any, format_suffix: str | None = None
    ) -> tuple[BaseRenderer, str]:
        return renderers[0], renderers[0].media_type


class ApiView(APIView):
    content_negotiation_class = AlwaysJson

    def dispatch(self, request: HttpRequest, *args: Any, **kwargs: Any) -> HttpResponseBase:
        # Django would decode even the address by the body's `charset`. Changing the encoding
        # reads GET and then drops it, so give it one that cannot fail.
        request.GET = QueryDict()
        request.encoding = "utf-8"
        response = super().dispatch(request, *args, **kwargs)
        if "Cache-Control" not in response:
            # An answer may depend on who asks, so a view has to choose to share it.
            patch_cache_control(response, private=True, no_cache=True)
        return response


def operation(
    name: str, tag: str, summary: str, shape: type | None, *parameters: Any, **more: Any
) -> Callable[[Handler], Handler]:
    """Describe a handler in the schema, with the errors that any of them may give."""
    responses = {
        **({200: OpenApiResponse(shape, "The answer.")} if shape else {}),
        **more.pop("responses", {}),
        "4XX": OpenApiResponse(shapes.Errors, "Bad input, or nothing that you may see."),
    }
    return extend_schema(
        operation_id=name,
        tags=[tag],
        summary=summary,
        parameters=list(parameters),
        responses=responses,
        **more,
    )


def page_json(
    request: Request, items: Sequence[Item] | QuerySet[Any], as_json: Callable[[Item], Json]
) -> Json:
    """The page that the request asks for. Only its own items are turned into JSON."""
    asked = Paging.read(request.query_params)
    try:
        page = Paginator(items, asked["page_size"]).page(asked["page"])
    except InvalidPage as error:
        raise NotFound({"page": str(error)}, code="no_such_page") from None

    def link(step: int) -> str:
        return replace_query_param(request.build_absolute_uri(), "page", page.number + step)

    return {
        "count": page.paginator.count,
        "next": link(1) if page.has_next() else None,
        "previous": link(-1) if page.has_previous() else None,
        "results": list(map(as_json, page)),
    }
