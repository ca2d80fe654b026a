"""The routes below `tables/`."""

from django.urls import path

from decks.table import views

urlpatterns = [
    path("", views.my_tables, name="tables"),
    path("new/<slug:slug>/", views.new_table, name="new_table"),
    path("<slug:table_id>/", views.show, name="table"),
    path("<slug:table_id>/moves/", views.moves, name="table_moves"),
    path("<slug:table_id>/log/", views.log, name="table_log"),
    path("<slug:table_id>/delete/", views.clear_away, name="delete_table"),
]
