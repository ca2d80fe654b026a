from django.urls import path

from cardbase.workshop.definition import views

urlpatterns = [
    path("definition/", views.definition_page, name="definition"),
    path("definition/check/", views.check_definition, name="check_definition"),
]
