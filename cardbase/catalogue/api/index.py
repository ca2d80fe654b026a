"""Finding one's way in the API: its index, its schema, its manual, and addresses that it lacks."""

from functools import cache
from typing import Any

from django.http import HttpRequest, HttpResponse, HttpResponsePermanentRedirect
from django.shortcuts import render
from django.urls import resolve, reverse
from drf_spectacular.generators import SchemaGenerator
from drf_spectacular.utils import extend_schema
from rest_framework.exceptions import NotFound
from rest_framework.request import Request
from rest_framework.response import Response

from cardbase.core.api.answers import Answer
from cardbase.core.api.base import ApiView, operation


class IndexJson(Answer):
    games: str
    openapi: str
    docs: str


class Index(ApiView):
    @operation("get_index", "Games", "Find the games, the schema and this page")
    def get(self, request: Request) -> IndexJson:
        games, openapi, docs = (
            request.build_absolute_uri(reverse(f"api:{name}"))
            for name in ("games", "schema", "docs")
        )
        return IndexJson(games=games, openapi=openapi, docs=docs)


@extend_schema(exclude=True)
class Schema(ApiView):
    def get(self, request: Request) -> Response:
        return Response(_schema())


@extend_schema(exclude=True)
class Docs(ApiView):
    def get(self, request: Request) -> HttpResponse:
        return render(request._request, "catalogue/api/docs.html")


@extend_schema(exclude=True)
class Unknown(ApiView):
    authentication_classes = ()

    def http_method_not_allowed(self, request: HttpRequest, *args: Any, **kwargs: Any) -> Any:
        """Every method comes here. Matching all addresses defeats Django's APPEND_SLASH."""
        if resolve(f"{request.path_info}/").url_name == "unknown":
            raise NotFound
        address = request.get_full_path(force_append_slash=True)
        return HttpResponsePermanentRedirect(address, preserve_request=True)

    options = http_method_not_allowed


@cache
def _schema() -> Any:
    return SchemaGenerator().get_schema(public=True)  # type: ignore[no-untyped-call]
