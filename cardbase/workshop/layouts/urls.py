from django.urls import path

from cardbase.workshop.layouts import views

urlpatterns = [
    path("layout/", views.layout_page, name="layout"),
    path("layout/face/", views.layout_face, name="layout_face"),
]
