"""A card as the JSON that the commands and the API share."""

from typing import Annotated, Any, Self

from pydantic import Field

import rules
from cardbase.core.api.answers import Answer, CardNameJson, From, Json, Number

_BLANKS: dict[rules.Kind, Any] = {rules.Kind.TERMS: (), rules.Kind.TEXT: "", rules.Kind.FLAG: False}


def _value(name: str, blank: object = ()) -> From:
    return From(lambda holder: holder.values.get(name, blank))


class PrintingJson(Answer):
    id: int
    edition: str
    number: str
    rarities: Annotated[list[str], _value("rarity")]
    artist: Annotated[str, _value("artist", "")]
    flavor: Annotated[str, _value("flavor", "")]
    copies: int = Field(description="How many the box holds.")


class CardJson(CardNameJson):
    aliases: list[str]
    types: Annotated[list[str], _value("type")]
    colors: Annotated[list[str], _value("color")]
    tribes: Annotated[list[str], _value("tribe")]
    keywords: Annotated[list[str], _value("keyword")]
    text: Annotated[str, _value("text", "")]
    # Apart, so that a game's own field can never collide with a key of ours.
    fields: dict[str, Number | str | bool | list[str] | None] = Field(
        description="The game's own fields, by name. A number may be a symbol, or null for a blank."
    )
    retired: bool
    printings: Annotated[list[PrintingJson], From(lambda c: [*map(PrintingJson.read, c.printings)])]

    @classmethod
    def of(cls, pool: rules.CardPool, card: rules.Card, **more: Any) -> Self:
        fields = {
            f.name: card.values.get(f.name, _BLANKS.get(f.kind)) for f in pool.game.own_fields
        }
        return super().of(pool, card, fields=fields, **more)


def card_json(pool: rules.CardPool, card: rules.Card) -> Json:
    return CardJson.of(pool, card).as_json()
