"""The routes for editing cards and their pictures, below a game's `manage/`."""

from django.urls import path

from cardbase.workshop.art import views as art
from cardbase.workshop.cards import grid_views, merge_views
from cardbase.workshop.cards import views as cards

urlpatterns = [
    path("cards/", cards.card_list, name="cards"),
    path("cards/grid/", grid_views.card_grid, name="card_grid"),
    path("cards/new/", cards.card_form, name="new_card"),
    path("cards/new/face/", cards.live_face, name="live_face"),
    path("cards/<int:card_id>/", cards.card_form, name="edit_card"),
    path("cards/<int:card_id>/face/", cards.live_face, name="live_face"),
    path("cards/<int:card_id>/merge/", merge_views.merge_page, name="merge_card"),
    path("cards/<int:card_id>/art/", art.card_art, name="card_art"),
    path("cards/<int:card_id>/art/<int:printing_id>/", art.set_picture, name="set_picture"),
    path("art/", art.art_page, name="art"),
    path("art/upload/", art.upload, name="upload_art"),
]
