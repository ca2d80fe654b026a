from django.conf import settings
from django.urls import include, path

from cardbase.health import healthz

urlpatterns = [
    path("healthz", healthz, name="healthz"),
    *(path("", include(urlconf)) for urlconf in settings.APP_URLCONFS),
    path("", include("cardbase.catalogue.urls")),
]
