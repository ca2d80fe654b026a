"""The routes below `events/`."""

from django.urls import path

from decks.events import downloads, organiser_views, views

urlpatterns = [
    path("", views.my_events, name="events"),
    path("new/<slug:slug>/", organiser_views.new_event, name="new_event"),
    path("<slug:event_id>/", views.show, name="event"),
    path("<slug:event_id>/qr.png", views.qr_code, name="event_qr"),
    path("<slug:event_id>/lists/<int:entry_id>/", views.show_entry, name="event_entry"),
    path("<slug:event_id>/manage/", organiser_views.manage, name="manage_event"),
    path("<slug:event_id>/settings/", organiser_views.settings_page, name="event_settings"),
    path("<slug:event_id>/bring-in/", organiser_views.bring_in, name="event_bring_in"),
    path("<slug:event_id>/entries.csv", downloads.table, name="event_csv"),
    path("<slug:event_id>/sheets/", downloads.sheets, name="event_sheets"),
]
