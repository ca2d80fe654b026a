from django.urls import include, path

from decks.api import check, parts, stored

app_name = "decks_api"

_patterns = [
    path("games/<slug:slug>/check/", check.Check.as_view(), name="check"),
    path("decks/", stored.OwnDecks.as_view(), name="decks"),
    path("decks/public/", stored.PublicDecks.as_view(), name="public"),
    path("decks/<slug:public_id>/", stored.DeckDetail.as_view(), name="deck"),
    path("decks/<slug:public_id>/changes/", parts.Changes.as_view(), name="changes"),
    path("decks/<slug:public_id>/verdict/", parts.Verdict.as_view(), name="verdict"),
    path("decks/<slug:public_id>/export/<str:form>/", parts.Export.as_view(), name="export"),
]

urlpatterns = [path("api/v1/", include(_patterns))]
