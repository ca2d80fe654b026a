from django.db import Error
from django.http import HttpRequest, HttpResponse
from django.views.decorators.cache import never_cache

from cardbase.catalogue.models import Game


@never_cache
def healthz(request: HttpRequest) -> HttpResponse:
    try:
        Game.objects.exists()
    except Error:
        return HttpResponse("database unavailable\n", status=503, content_type="text/plain")
    return HttpResponse("ok\n", content_type="text/plain")
