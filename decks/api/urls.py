from django.urls import include, path

from decks.api import check

app_name = "decks_api"

_patterns = [
    path("games/<slug:slug>/check/", check.Check.as_view(), name="check"),
]

urlpatterns = [path("api/v1/", include(_patterns))]
