from django.urls import path

from cardbase.workshop.queries import views

urlpatterns = [
    path("queries/menus/", views.query_menus, name="query_menus"),
    path("queries/", views.restate_query, name="restate_query"),
]
