from django.db import models

from decks.models import Deck

WORD_LENGTH = 40


class Label(models.Model):
    """A label on one of a deck's cards, or without a card a tag on the deck.

    They are notes about a deck, so they are not part of its history.
    """

    deck = models.ForeignKey(Deck, models.CASCADE, related_name="labels")
    card = models.ForeignKey("catalogue.Card", models.CASCADE, null=True, related_name="+")
    word = models.CharField(max_length=WORD_LENGTH)

    class Meta:
        ordering = ["pk"]

    def __str__(self) -> str:
        return self.word
