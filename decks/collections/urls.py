"""The routes below a game's `collection/`."""

from django.urls import path

from decks.collections import bulk_views, views

urlpatterns = [
    path("", views.show, name="collection"),
    path("cards/<int:card_id>/", views.count, name="collection_count"),
    path("export/<slug:form>/", views.export, name="collection_export"),
    path("lack/", views.lack, name="lack"),
    path("add/", bulk_views.add, name="collection_add"),
    path("apply/", bulk_views.apply, name="collection_apply"),
    path("take-back/<int:change_id>/", bulk_views.take_back, name="collection_take_back"),
]
