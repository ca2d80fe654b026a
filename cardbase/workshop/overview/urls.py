from django.urls import path

from cardbase.workshop.overview import views

urlpatterns = [
    path("", views.overview_page, name="manage"),
    path("fit/", views.text_fit, name="text_fit"),
]
