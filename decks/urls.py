from django.urls import path

from decks.views import (
    browse,
    builder,
    compare,
    examples,
    handouts,
    history,
    played,
    reading,
    search,
    sharing,
    shelf,
)

app_name = "decks"
urlpatterns = [
    path("decks/", shelf.my_decks, name="list"),
    path("decks/new/<slug:slug>/", shelf.new_deck, name="new"),
    path("decks/examples/<slug:slug>/<str:example>/", examples.show, name="example"),
    path("decks/examples/<slug:slug>/<str:example>/copy/", examples.copy, name="copy_example"),
    path("decks/examples/<slug:slug>/<str:example>/print/", examples.pdf, name="print_example"),
    path("decks/played/<slug:slug>/<int:card_id>/", played.panel, name="played"),
    path("decks/compare/", compare.compare, name="compare"),
    path("decks/public/", browse.browse, name="browse"),
    path("decks/public/<slug:public_id>/", reading.show, name="public"),
    path("decks/public/<slug:public_id>/copy/", reading.copy, name="copy_public"),
    path("decks/public/<slug:public_id>/print/", reading.pdf, name="print_public"),
    path("decks/<slug:public_id>/", reading.builder_or_page, name="builder"),
    path("decks/<slug:public_id>/image/", handouts.image, name="image"),
    path("decks/<slug:public_id>/registration/", handouts.registration, name="registration"),
    path("decks/<slug:public_id>/changes/", builder.changes, name="changes"),
    path("decks/<slug:public_id>/search/", search.results, name="search"),
    path("decks/<slug:public_id>/cards/<int:card_id>/", builder.card, name="card"),
    path("decks/<slug:public_id>/print/", builder.pdf, name="print"),
    path("decks/<slug:public_id>/share/", sharing.share, name="share"),
    path("decks/<slug:public_id>/history/", history.changes, name="history"),
    path("decks/<slug:public_id>/history/<int:version>/", history.show_version, name="version"),
    path(
        "decks/<slug:public_id>/history/<int:version>/restore/",
        history.restore,
        name="restore_version",
    ),
    path("decks/<slug:public_id>/delete/", shelf.delete_for_good, name="delete"),
    path("decks/<slug:public_id>/bin/", shelf.set_binned, {"binned": True}, name="bin"),
    path("decks/<slug:public_id>/restore/", shelf.set_binned, {"binned": False}, name="restore"),
]
