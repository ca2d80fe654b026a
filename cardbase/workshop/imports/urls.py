from django.urls import path

from cardbase.workshop.imports import views

urlpatterns = [
    path("import/", views.upload, name="import"),
    path("import/address/", views.keep_address, name="import_address"),
    path("import/<slug:upload_key>/", views.preview, name="import_preview"),
    path("import/<slug:upload_key>/apply/", views.apply, name="import_apply"),
]
