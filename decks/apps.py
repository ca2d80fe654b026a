from importlib import import_module

from django.apps import AppConfig
from django.contrib.auth.signals import user_logged_in


class DecksConfig(AppConfig):
    name = "decks"

    def import_models(self) -> None:
        """A feature keeps its own models in its folder."""
        super().import_models()
        for feature in ("collections", "events", "labels", "table"):
            import_module(f"{self.name}.{feature}.models")

    def ready(self) -> None:
        from decks.adoption import adopt_decks

        user_logged_in.connect(adopt_decks)
