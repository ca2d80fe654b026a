from django.urls import path

from cardbase.workshop.layouts import canvas_views, starters, views
from cardbase.workshop.layouts.panel import views as panel

urlpatterns = [
    path("layout/", views.layout_page, name="layout"),
    path("layout/face/", canvas_views.layout_face, name="layout_face"),
    path("layout/overflows/", canvas_views.layout_overflows, name="layout_overflows"),
    path("layout/starters/", starters.layout_starters, name="layout_starters"),
    path("layout/files/", panel.layout_files, name="layout_files"),
]
