"""Keeping what is private out of shared caches, for every view at once."""

from collections.abc import Callable

from django.conf import settings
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
        if _is_wanted_by_back(request, response):
            if "no-store" in directives:
                response["Cache-Control"] = "no-cache, private"
            # By the time of Back a newcomer may have a session, and `Vary: Cookie` would hide the
            # page. It stays for everyone else, so that signing out does hide theirs.
            if settings.SESSION_COOKIE_NAME not in request.COOKIES:
                del response["Vary"]
        return response

    return middleware


def _is_wanted_by_back(request: HttpRequest, response: HttpResponseBase) -> bool:
    """Whether this is a page in answer to a form, which Back can take only from the cache.

    One that deals in secrets stays out of it, and `base.html` sends Back to its plain address.
    """
    is_page = response.get("Content-Type", "").startswith("text/html")
    has_secrets = hasattr(request, "sensitive_post_parameters")
    return request.method == "POST" and is_page and not has_secrets
