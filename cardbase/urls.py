from django.conf import settings
from django.contrib import admin
from django.urls import include, path

from cardbase.accounts.admin_site import site
from cardbase.hosting.health import healthz

# Here and not at start-up, so that commands do not pay for it.
admin.autodiscover()

handler400 = "cardbase.hosting.error_pages.bad_request"
handler500 = "cardbase.hosting.error_pages.server_error"

urlpatterns = [
    path("admin/", site.urls),
    path("healthz", healthz, name="healthz"),
    path("accounts/", include("cardbase.accounts.urls")),
    *(path("", include(urlconf)) for urlconf in settings.APP_URLCONFS),
    # After the apps' routes, since it answers every address under it.
    path("api/v1/", include("cardbase.catalogue.api.urls")),
    path("jobs/", include("cardbase.jobs.urls")),
    path("", include("cardbase.workshop.urls")),
    path("", include("cardbase.catalogue.urls")),
]
