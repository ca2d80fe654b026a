from django.urls import path

from cardbase.workshop.layouts import canvas_views, views

urlpatterns = [
    path("layout/", views.layout_page, name="layout"),
    path("layout/face/", canvas_views.layout_face, name="layout_face"),
    path("layout/overflows/", canvas_views.layout_overflows, name="layout_overflows"),
]
