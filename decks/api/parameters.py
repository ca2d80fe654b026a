"""What a client may send about decks."""

import json
from collections.abc import Iterator, Mapping
from datetime import date
from typing import Any

import pydantic
from rest_framework import serializers
from rest_framework.exceptions import ErrorDetail, ValidationError

from cardbase.core.api.parameters import Paging, Parameters, StrictParameters, Text, blaming
from cardbase.core.dates import read_date
from decks.api.decklists import DecklistField
from decks.models import KEY_LENGTH, NAME_LENGTH, NOTES_LENGTH, Visibility
from decks.store import steps
from rules import Game

_MOST_FAULTS = 50


class DeckFilter(Paging):
    game = Text(default="", allow_blank=True, help_text="A game's slug.")
    format = Text(default="", allow_blank=True, help_text="A format's id.")


class OwnDeckFilter(DeckFilter):
    binned = serializers.BooleanField(default=False, help_text="List the bin instead.")
    tag = Text(default="", allow_blank=True, help_text="One of your tags.")
    q = Text(default="", allow_blank=True, help_text="Words of a deck's name or tags, or a card.")


class VerdictOptions(Parameters):
    format = Text(default="", allow_blank=True, help_text="The deck's own by default.")
    on = Text(default="", allow_blank=True, help_text="YYYY-MM-DD. The deck's `as_of` by default.")


class _Settings(StrictParameters):
    key = Text(
        required=False,
        max_length=KEY_LENGTH,
        help_text="Any text that you have not used before. A retry with it applies only once.",
    )
    name = Text(required=False, max_length=NAME_LENGTH)
    format = Text(required=False, allow_blank=True, help_text="Blank for the game's first.")
    as_of = Text(
        required=False,
        allow_blank=True,
        allow_null=True,
        help_text="The day whose ban list applies (YYYY-MM-DD), or null for always today.",
    )
    notes = Text(required=False, allow_blank=True, max_length=NOTES_LENGTH, help_text="Markdown.")
    visibility = serializers.ChoiceField(Visibility.values, required=False)


class NewDeck(_Settings):
    game = Text(help_text="A game's slug.")
    decklist = DecklistField(required=False, allow_blank=True, help_text="In any form.")


class DeckSettings(_Settings):
    binned = serializers.BooleanField(required=False, help_text="False takes it out of the bin.")


def setting_steps(game: Game, asked: Mapping[str, Any]) -> Iterator[steps.Step]:
    if "name" in asked:
        yield steps.Rename(name=asked["name"])
    if "format" in asked:
        yield steps.SetFormat(format=read_format(game, asked["format"]))
    if "as_of" in asked:
        yield steps.SetDate(on=read_day("as_of", asked["as_of"]))
    if "notes" in asked:
        yield steps.SetNotes(notes=asked["notes"])
    if "visibility" in asked:
        yield steps.Share(visibility=asked["visibility"])
    if "binned" in asked:
        yield steps.Bin(binned=asked["binned"])


def read_format(game: Game, text: str) -> str:
    with blaming("format"):
        return game.get_format(text).id


def read_day(parameter: str, text: str | None) -> date | None:
    with blaming(parameter):
        return read_date(text)


def read_change(data: object) -> steps.ChangeRequest:
    """Each fault names its place, as in `steps.0.add.card`."""
    try:
        # Strict models take a date as text, and a tuple as a list, only from JSON.
        return steps.ChangeRequest.model_validate_json(json.dumps(data))
    except pydantic.ValidationError as error:
        faults = {
            ".".join(map(str, fault["loc"])) or "detail": ErrorDetail(
                fault["msg"], "required" if fault["type"] == "missing" else "invalid"
            )
            for fault in error.errors()[:_MOST_FAULTS]
        }
        raise ValidationError(faults) from None
