from django.urls import include, path, re_path
from django.views.decorators.gzip import gzip_page

from cardbase.catalogue.api import bulk, cards, games, index
from rules.model.fields import TERM_LISTS

app_name = "api"

_game_patterns = [
    path("", games.GameDetail.as_view()),
    path("bulk/", gzip_page(bulk.Bulk.as_view())),
    path("cards/", cards.CardList.as_view()),
    path("cards/autocomplete/", cards.CardAutocomplete.as_view()),
    path("cards/named/", cards.CardNamed.as_view()),
    path("cards/<int:card_id>/", cards.CardDetail.as_view()),
    path("printings/", cards.PrintingList.as_view()),
    path("printings/<int:printing_id>/", cards.PrintingDetail.as_view()),
    path("formats/", games.FormatList.as_view()),
    path("formats/<str:format_id>/", games.FormatDetail.as_view()),
    *(path(f"{plural}/", games.term_list(field).as_view()) for field, plural in TERM_LISTS.items()),
]

urlpatterns = [
    path("", index.Index.as_view()),
    path("schema/", index.Schema.as_view(), name="schema"),
    path("docs/", index.Docs.as_view(), name="docs"),
    path("games/", games.GameList.as_view(), name="games"),
    path("games/<slug:slug>/", include(_game_patterns)),
    re_path(r"", index.Unknown.as_view(), name="unknown"),
]
