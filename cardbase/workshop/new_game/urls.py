from django.urls import path

from cardbase.workshop.new_game import views

urlpatterns = [
    path("new-game/", views.upload_page, name="new_game"),
    path("new-game/made/<slug:job_id>/", views.done_page, name="new_game_done"),
    path("new-game/<slug:key>/", views.choices_page, name="new_game_choices"),
    path("new-game/<slug:key>/live/", views.live_choices, name="new_game_live"),
    path("new-game/<slug:key>/rules/", views.rules_page, name="new_game_rules"),
]
