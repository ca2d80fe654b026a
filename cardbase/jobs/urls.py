from django.urls import path

from cardbase.jobs import views

app_name = "jobs"
urlpatterns = [
    path("<slug:job_id>/", views.job_page, name="page"),
    path("<slug:job_id>/file/", views.job_file, name="file"),
    path("<slug:job_id>/cancel/", views.cancel, name="cancel"),
]
