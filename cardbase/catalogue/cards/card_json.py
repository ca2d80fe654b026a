"""A card as the JSON that the commands and the API share."""

from typing import Annotated, Any, Self

from pydantic import Field

import rules
from cardbase.core.api.answers import Answer, CardNameJson, From, Json, Number

_OwnValues = dict[str, Number | str | bool | list[str] | None]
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
    sheet_id: Annotated[str, From("key")] = Field(description="Its id in the game's sheet, if any.")
    fields: _OwnValues = Field(description="The game's own fields that belong to the printing.")
    typed: Annotated[dict[str, str], From(lambda p: dict(sorted(p.written.items())))] = Field(
        description="By field, the cells that the sheet wrote in a way of its own, such as 007."
    )

    @classmethod
    def of(cls, game: rules.Game, printing: rules.Printing, **more: Any) -> Self:
        return cls.read(printing, fields=_own_values(game, printing), **more)


class CardJson(CardNameJson):
    aliases: list[str]
    types: Annotated[list[str], _value("type")]
    colors: Annotated[list[str], _value("color")]
    tribes: Annotated[list[str], _value("tribe")]
    keywords: Annotated[list[str], _value("keyword")]
    text: Annotated[str, _value("text", "")]
    # Apart, so that a game's own field can never collide with a key of ours.
    fields: _OwnValues = Field(
        description="The game's own fields, by name. A number may be a symbol, or null for a blank."
    )
    retired: bool
    reverse: int | None = Field(description="The id of the card on its other side.")
    tokens: list[int] = Field(description="The ids of the cards that it makes.")
    printings: list[PrintingJson]

    @classmethod
    def of(cls, pool: rules.CardPool, card: rules.Card, **more: Any) -> Self:
        if "printings" not in more:
            more["printings"] = [PrintingJson.of(pool.game, each) for each in card.printings]
        reverse, tokens = pool.links.reverse_of(card), pool.links.tokens_of(card)
        more |= {"reverse": reverse and reverse.id, "tokens": [token.id for token in tokens]}
        return super().of(pool, card, fields=_own_values(pool.game, card), **more)


def card_json(pool: rules.CardPool, card: rules.Card) -> Json:
    return CardJson.of(pool, card).as_json()


def _own_values(game: rules.Game, holder: rules.Card | rules.Printing) -> Json:
    fields = (f for f in game.own_fields if f.on_printing is isinstance(holder, rules.Printing))
    return {f.name: holder.values.get(f.name, _BLANKS.get(f.kind)) for f in fields}
