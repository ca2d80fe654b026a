from django.urls import path

from cardbase.workshop.versions import views

urlpatterns = [
    path("versions/", views.versions_page, name="versions"),
    path("versions/<int:version_id>/", views.version_page, name="version"),
]
