"""What every view of the API shares. Authentication is set in `settings.REST_FRAMEWORK`."""

from collections.abc import Callable
from typing import Any, TypeVar

from django.http import HttpRequest, HttpResponseBase, QueryDict
from django.utils.cache import patch_cache_control
from drf_spectacular.utils import OpenApiResponse, extend_schema
from rest_framework.negotiation import DefaultContentNegotiation
from rest_framework.renderers import BaseRenderer
from rest_framework.request import Request
from rest_framework.response import Response
from rest_framework.views import APIView

from cardbase.core.api.answers import Answer
from cardbase.core.api.errors import ErrorsJson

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

    def finalize_response(self, request: Request, response: Any, *args: Any, **kwargs: Any) -> Any:
        if isinstance(response, Answer):
            response = Response(response.as_json())
        return super().finalize_response(request, response, *args, **kwargs)


def operation(
    name: str, tag: str, summary: str, *parameters: Any, **more: Any
) -> Callable[[Handler], Handler]:
    """Describe a handler in the schema: the `Answer` that it returns, and the usual errors."""
    errors = {"4XX": OpenApiResponse(ErrorsJson, "Bad input, or nothing that you may see.")}

    def describe(handler: Handler) -> Handler:
        shape = handler.__annotations__["return"]
        answer = {200: OpenApiResponse(shape, "The answer.")} if issubclass(shape, Answer) else {}
        details = more | {"responses": answer | more.get("responses", {}) | errors}
        return extend_schema(name, [*parameters], tags=[tag], summary=summary, **details)(handler)

    return describe
