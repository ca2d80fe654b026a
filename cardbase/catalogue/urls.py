from django.urls import URLPattern, URLResolver, include, path

from cardbase.catalogue.cards import assets
from cardbase.catalogue.cards import views as cards
from cardbase.catalogue.games import views as games
from cardbase.catalogue.reference import rulebook
from cardbase.catalogue.search import autocomplete
from cardbase.catalogue.search import views as search

app_name = "catalogue"

_game_patterns: list[URLPattern | URLResolver] = [
    path("", games.game_page, name="game"),
    path("cards/", search.search_page, name="cards"),
    path("cards/names/", autocomplete.name_options, name="name_options"),
    path("cards/<int:card_id>/", cards.card_page, name="card"),
    path("cards/<int:card_id>/<str:name>/", cards.card_page, name="card"),
    path("rules/", rulebook.rules_page, name="rules"),
    path("", include("cardbase.catalogue.reference.urls")),
    path("faces/<int:card_id>/<int:printing_id>/<key>/<int:width>.webp", assets.face, name="face"),
    path("art/<stored_name>", assets.art, name="art"),
    path("theme.css", assets.theme, name="theme"),
]

urlpatterns = [
    path("", games.home_page, name="home"),
    path("games/", games.home_page),
    path("games/<slug:slug>/", include(_game_patterns)),
]
