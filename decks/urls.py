from django.urls import include, path

from decks.builder import search
from decks.builder import views as builder
from decks.display import examples
from decks.display import views as reading
from decks.files import export_views, import_views
from decks.handouts import views as handouts
from decks.history import compare_views
from decks.history import views as history
from decks.impact import views as impact
from decks.labels import views as labels
from decks.library import browse, my_decks, played, sharing
from decks.odds import dice_views, hand_views
from decks.odds import views as odds
from decks.organising import views as organising
from decks.printing import dialog
from decks.printing import views as printing
from decks.repair import views as repair

app_name = "decks"
_impact_patterns = [
    path("ban-lists/new/<str:format_id>/", impact.new_banlist, name="new_banlist_impact"),
    path("ban-lists/<int:banlist_id>/", impact.edited_banlist, name="banlist_impact"),
    path("ban-lists/<int:banlist_id>/delete/", impact.deleted_banlist, name="deletion_impact"),
    path("definition/", impact.definition, name="definition_impact"),
    path("import/<slug:upload_key>/", impact.sheet, name="import_impact"),
    path("update/", impact.bundled_update, name="update_impact"),
    path("play-rates/", impact.rates, name="play_rates"),
]
urlpatterns = [
    path("games/<slug:slug>/print/", dialog.dialog, name="print_dialog"),
    path("games/<slug:slug>/print/page/", dialog.page_image, name="print_page"),
    path("games/<slug:slug>/print/files/", dialog.add_files, name="print_files"),
    path("games/<slug:slug>/print/download/", dialog.download, name="print_download"),
    path("games/<slug:slug>/print/take-back/", dialog.take_print_back, name="print_take_back"),
    path("games/<slug:slug>/print/search/", printing.search, name="print_search"),
    path("games/<slug:slug>/print/box/", printing.box, name="print_box"),
    path("games/<slug:slug>/print/card/<int:card_id>/", printing.card, name="print_card"),
    path("games/<slug:slug>/manage/impact/", include(_impact_patterns)),
    path("decks/<slug:public_id>/acknowledge/", impact.acknowledge, name="acknowledge"),
    path("decks/import/<slug:slug>/", import_views.as_new, name="import"),
    path("decks/<slug:public_id>/import/", import_views.into, name="import_into"),
    path("decks/<slug:public_id>/export/<slug:form>/", export_views.deck, name="export"),
    path(
        "decks/examples/<slug:slug>/<str:example>/export/<slug:form>/",
        export_views.example,
        name="export_example",
    ),
    path("decks/", my_decks.my_decks, name="list"),
    path("decks/chosen/", my_decks.chosen_decks, name="chosen"),
    path("games/<slug:slug>/collection/", include("decks.collections.urls")),
    path("tables/", include("decks.table.urls")),
    path("decks/<slug:public_id>/dice/", dice_views.show, name="dice"),
    path("decks/examples/<slug:slug>/<str:example>/dice/", dice_views.show, name="example_dice"),
    path("events/", include("decks.events.urls")),
    path("decks/<slug:public_id>/tags/", labels.set_labels, name="tags"),
    path(
        "decks/<slug:public_id>/cards/<int:card_id>/labels/", labels.set_labels, name="card_labels"
    ),
    path("decks/organise/", organising.organise, name="organise"),
    path("decks/new/<slug:slug>/", my_decks.new_deck, name="new"),
    path("decks/examples/<slug:slug>/<str:example>/", examples.show, name="example"),
    path("decks/examples/<slug:slug>/<str:example>/copy/", examples.copy, name="copy_example"),
    path("decks/examples/<slug:slug>/<str:example>/print/", examples.pdf, name="print_example"),
    path("decks/examples/<slug:slug>/<str:example>/odds/", odds.show, name="example_odds"),
    path("decks/examples/<slug:slug>/<str:example>/hand/", hand_views.show, name="example_hand"),
    path(
        "decks/examples/<slug:slug>/<str:example>/odds/declared/",
        odds.declared,
        name="example_declared_odds",
    ),
    path("decks/played/<slug:slug>/<int:card_id>/", played.panel, name="played"),
    path("decks/compare/", compare_views.compare, name="compare"),
    path("decks/public/", browse.browse, name="browse"),
    path("decks/public/<slug:public_id>/", reading.show, name="public"),
    path("decks/public/<slug:public_id>/copy/", reading.copy, name="copy_public"),
    path("decks/public/<slug:public_id>/print/", reading.pdf, name="print_public"),
    path("decks/<slug:public_id>/", reading.builder_or_page, name="builder"),
    path("decks/<slug:public_id>/image/", handouts.image, name="image"),
    path("decks/<slug:public_id>/registration/", handouts.registration, name="registration"),
    path("decks/<slug:public_id>/changes/", builder.changes, name="changes"),
    path("decks/<slug:public_id>/search/", search.results, name="search"),
    path("decks/<slug:public_id>/quick-add/", search.quick_add, name="quick_add"),
    path("decks/<slug:public_id>/cards/<int:card_id>/", builder.card, name="card"),
    path("decks/<slug:public_id>/print/", builder.pdf, name="print"),
    path("decks/<slug:public_id>/repair/", repair.repair, name="repair"),
    path("decks/<slug:public_id>/odds/", odds.show, name="odds"),
    path("decks/<slug:public_id>/odds/declared/", odds.declared, name="declared_odds"),
    path("decks/<slug:public_id>/hand/", hand_views.show, name="hand"),
    path("decks/<slug:public_id>/share/", sharing.share, name="share"),
    path("decks/<slug:public_id>/history/", history.changes, name="history"),
    path("decks/<slug:public_id>/history/<int:version>/", history.show_version, name="version"),
    path(
        "decks/<slug:public_id>/history/<int:version>/restore/",
        history.restore,
        name="restore_version",
    ),
    path("decks/<slug:public_id>/delete/", my_decks.delete_for_good, name="delete"),
    path("decks/<slug:public_id>/bin/", my_decks.set_binned, {"binned": True}, name="bin"),
    path("decks/<slug:public_id>/restore/", my_decks.set_binned, {"binned": False}, name="restore"),
]
