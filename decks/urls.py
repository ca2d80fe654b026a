from django.urls import path
from django.views.generic import RedirectView

_home = RedirectView.as_view(url="/")

app_name = "decks"
urlpatterns = [
    path("decks/", _home, name="list"),
    path("games/<slug:slug>/decks/new/", _home, name="new"),
    path("games/<slug:slug>/decks/<str:example>/", _home, name="example"),
]
