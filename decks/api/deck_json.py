"""A stored deck, and its log, as JSON."""

from datetime import date, datetime
from types import SimpleNamespace
from typing import Annotated, Any, Literal, Self

from django.http import HttpRequest
from django.urls import reverse
from pydantic import Field

from cardbase.catalogue.wording.verdict_json import VerdictJson
from cardbase.core.api.answers import Answer, CardNameJson, From
from decks.models import Change, Deck
from decks.store.checking import CheckedDeck, check_stored
from decks.store.hashing import deck_hash
from decks.store.undoing import Effect


class DeckSummaryJson(Answer):
    id: Annotated[str, From("public_id")]
    game: Annotated[str, From("game.slug")] = Field(description="Its slug.")
    name: str
    format: str = Field(description="The game's first stands in for one that it no longer has.")
    as_of: date | None = Field(description="The day whose ban list applies; null for today.")
    visibility: Literal["private", "unlisted", "public"]
    binned: Annotated[bool, From(lambda deck: deck.binned_at is not None)]
    version: int = Field(description="Each change adds 1.")
    created_at: datetime
    changed_at: datetime
    page_url: str
    hash: str = Field(description="The same for the same cards, in any order or printing.")
    verdict: VerdictJson = Field(description="Computed for this answer. It has the unknown lines.")

    @classmethod
    def of(
        cls, request: HttpRequest, deck: Deck, checked: CheckedDeck | None = None, **more: Any
    ) -> Self:
        checked = checked or check_stored(deck)
        return cls.read(
            deck,
            format=checked.format.id,
            page_url=request.build_absolute_uri(reverse("decks:public", args=[deck.public_id])),
            hash=deck_hash(checked.snapshot.pool, checked.contents),
            verdict=VerdictJson.of(checked.snapshot.pool, checked.verdict),
            **cls._contents(checked),
            **more,
        )

    @classmethod
    def _contents(cls, checked: CheckedDeck) -> dict[str, Any]:
        return {}


class DeckEntryJson(Answer):
    zone: str
    card: CardNameJson
    printing: Annotated[int | None, From(lambda entry: entry.printing and entry.printing.id)]
    count: int


class DeckJson(DeckSummaryJson):
    notes: str = Field(description="Markdown as it was typed. Sanitise it before you show it.")
    entries: list[DeckEntryJson]
    considering: list[DeckEntryJson] = Field(
        description="Cards that are not in the deck yet. Steps call their zone `considering`."
    )

    @classmethod
    def _contents(cls, checked: CheckedDeck) -> dict[str, Any]:
        pool, contents = checked.snapshot.pool, checked.contents
        return {
            key: [DeckEntryJson.read(e, card=CardNameJson.of(pool, e.card)) for e in held]
            for key, held in (("entries", contents.entries), ("considering", contents.considering))
        }


class CardsEffectJson(Answer):
    kind: Literal["cards"]
    zone: str
    card: int
    printing: int | None
    count: int = Field(description="Copies added, or if negative, removed.")


class LineEffectJson(Answer):
    kind: Literal["line"]
    line: int
    text: str
    kept: bool = Field(description="False if the unknown line was removed or mended.")


class SettingEffectJson(Answer):
    kind: Literal["setting"]
    setting: str
    old: str | bool | None
    new: str | bool | None


class ChangeJson(Answer):
    version: int = Field(description="The version of the deck that it made.")
    key: str
    made_at: datetime
    role: Literal["edit", "undo", "redo", "other"] = Field(description="Undo passes over `other`.")
    effects: list[CardsEffectJson | LineEffectJson | SettingEffectJson] = Field(
        description="What really happened, which may be less than was asked."
    )

    @classmethod
    def of(cls, change: Change) -> Self:
        return cls.read(change, effects=list(map(_effect_json, change.effects)))


def _effect_json(effect: Effect) -> Answer:
    """Pick the public keys of an effect, so that how the log is stored stays free to change."""
    stored = SimpleNamespace(**effect)
    if effect.get("setting") == "binned_at":
        old, new = bool(stored.old), bool(stored.new)
        return SettingEffectJson(kind="setting", setting="binned", old=old, new=new)
    if "setting" in effect:
        return SettingEffectJson.read(stored, kind="setting")
    if line := effect.get("unknown"):
        return LineEffectJson.read(SimpleNamespace(**line), kind="line", kept=stored.count > 0)
    return CardsEffectJson.read(stored, kind="cards")
