from django.urls import path

from cardbase.workshop.deck_rules import listing

urlpatterns = [
    path("definition/rules/", listing.rules_page, name="deck_rules"),
]
