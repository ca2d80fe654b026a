from django.conf import settings
from django.urls import include, path

from cardbase.health import healthz

urlpatterns = [
    path("healthz", healthz, name="healthz"),
    path("accounts/", include("cardbase.accounts.urls")),
    *(path("", include(urlconf)) for urlconf in settings.APP_URLCONFS),
    # After the apps' routes, since it answers every address under it.
    path("api/v1/", include("cardbase.catalogue.api.urls")),
    path("", include("cardbase.workshop.urls")),
    path("", include("cardbase.catalogue.urls")),
]
