from django.apps import AppConfig
from django.contrib.auth.signals import user_logged_in


class DecksConfig(AppConfig):
    name = "decks"

    def ready(self) -> None:
        from decks.adoption import adopt_decks

        user_logged_in.connect(adopt_decks)
