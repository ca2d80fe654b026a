from django.urls import include, path

from decks.api import check, parts, stored
from decks.collections import api as collections
from decks.events import api as events
from decks.impact import api as impact
from decks.labels import api as labels
from decks.odds import api as odds
from decks.printing import api as printing
from decks.repair import api as repair

app_name = "decks_api"

_patterns = [
    path("games/<slug:slug>/check/", check.Check.as_view(), name="check"),
    path("games/<slug:slug>/repair/", repair.RepairList.as_view(), name="repair_list"),
    path("games/<slug:slug>/odds/", odds.ListOdds.as_view(), name="list_odds"),
    path("games/<slug:slug>/hand/", odds.ListHand.as_view(), name="list_hand"),
    path("games/<slug:slug>/impact/", impact.Impact.as_view(), name="impact"),
    path("games/<slug:slug>/print/", printing.Print.as_view(), name="print"),
    path("games/<slug:slug>/preflight/", printing.Preflight.as_view(), name="preflight"),
    path("jobs/<slug:job_id>/", printing.JobDetail.as_view(), name="job"),
    path("jobs/<slug:job_id>/file/", printing.JobFile.as_view(), name="job_file"),
    path("jobs/<slug:job_id>/cancel/", printing.JobCancel.as_view(), name="job_cancel"),
    path("games/<slug:slug>/collection/", collections.OwnCollection.as_view(), name="collection"),
    path(
        "games/<slug:slug>/collection/changes/",
        collections.CollectionChanges.as_view(),
        name="collection_changes",
    ),
    path(
        "games/<slug:slug>/collection/changes/<int:change_id>/",
        collections.CollectionChangeDetail.as_view(),
        name="collection_change",
    ),
    path("dice/", odds.DiceOdds.as_view(), name="dice"),
    path("events/", events.Events.as_view(), name="events"),
    path("events/<slug:event_id>/", events.EventDetail.as_view(), name="event"),
    path("events/<slug:event_id>/entries/", events.Entries.as_view(), name="entries"),
    path(
        "events/<slug:event_id>/entries/<int:entry_id>/", events.EntryDetail.as_view(), name="entry"
    ),
    path("decks/<slug:public_id>/missing/", collections.Missing.as_view(), name="missing"),
    path("decks/<slug:public_id>/labels/", labels.Labels.as_view(), name="labels"),
    path("decks/", stored.OwnDecks.as_view(), name="decks"),
    path("decks/public/", stored.PublicDecks.as_view(), name="public"),
    path("decks/<slug:public_id>/", stored.DeckDetail.as_view(), name="deck"),
    path("decks/<slug:public_id>/changes/", parts.Changes.as_view(), name="changes"),
    path("decks/<slug:public_id>/repair/", repair.RepairDeck.as_view(), name="repair"),
    path("decks/<slug:public_id>/verdict/", parts.DeckVerdict.as_view(), name="verdict"),
    path("decks/<slug:public_id>/odds/", odds.DeckOdds.as_view(), name="odds"),
    path("decks/<slug:public_id>/hand/", odds.DeckHand.as_view(), name="hand"),
    path("decks/<slug:public_id>/export/<str:form>/", parts.Export.as_view(), name="export"),
]

urlpatterns = [path("api/v1/", include(_patterns))]
