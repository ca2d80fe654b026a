from django.urls import path

from cardbase.workshop.definition import views
from cardbase.workshop.definition.forms import views as forms

urlpatterns = [
    path("definition/", views.definition_page, name="definition"),
    path("definition/check/", views.check_definition, name="check_definition"),
    path("definition/edit/", forms.edit_draft, name="edit_definition"),
    path("definition/removal/", forms.removal_effects, name="removal_effects"),
]
