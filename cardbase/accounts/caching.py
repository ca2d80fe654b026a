"""Keeping what is private out of shared caches, for every view at once."""

from collections.abc import Callable

from django.http import HttpRequest, HttpResponseBase
from django.utils.cache import patch_cache_control

View = Callable[[HttpRequest], HttpResponseBase]


def private_by_default(get_response: View) -> View:
    def middleware(request: HttpRequest) -> HttpResponseBase:
        response = get_response(request)
        directives = {part.strip() for part in response.get("Cache-Control", "").split(",")}
        # A shared cache would hand a cookie on to the next person who asks.
        if "public" not in directives or response.cookies:
            patch_cache_control(response, private=True)
        return response

    return middleware
