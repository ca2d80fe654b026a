from django.urls import path

from cardbase.workshop.new_game import views

urlpatterns = [
    path("new-game/", views.upload_page, name="new_game"),
    path("new-game/<slug:key>/", views.choices_page, name="new_game_choices"),
]
