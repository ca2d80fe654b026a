"""The base of every JSON answer. One class both builds an answer and describes it in the schema."""

from collections.abc import Callable
from dataclasses import dataclass
from operator import attrgetter
from typing import Annotated, Any, ClassVar, Self

from pydantic import BaseModel, Field, WithJsonSchema

import rules

Json = dict[str, Any]
# A plain `float` would write 3 as 3.0.
Number = Annotated[int | float, WithJsonSchema({"type": "number"})]


@dataclass(frozen=True)
class From:
    """Says where a key's value is: at a dotted attribute of the source, or in a function of it."""

    place: str | Callable[[Any], object]


class Answer(BaseModel, extra="forbid"):
    """Keys may be added, never removed. The schema knows the class `CardJson` as `Card`."""

    _readers: ClassVar[dict[str, Callable[[Any], object]]]

    def __init_subclass__(cls, **options: Any) -> None:
        cls.__name__ = cls.__qualname__ = cls.__name__.removesuffix("Json")
        super().__init_subclass__(**options)

    @classmethod
    def __pydantic_init_subclass__(cls, **options: Any) -> None:
        cls._readers = {}
        for key, field in cls.model_fields.items():
            place = next((each.place for each in field.metadata if isinstance(each, From)), key)
            cls._readers[key] = attrgetter(place) if isinstance(place, str) else place

    @classmethod
    def read(cls, source: object, /, **given: Any) -> Self:
        """Take each key that is not given from `source`: by its `From`, or else by its name."""
        for key, reader in cls._readers.items():
            if key not in given:
                given[key] = reader(source)
        return cls.model_validate(given)

    def as_json(self) -> Json:
        return self.model_dump(mode="json")


class CardNameJson(Answer):
    id: int
    name: str
    label: str = Field(description="The name, with what tells the card from others of that name.")

    @classmethod
    def of(cls, pool: rules.CardPool, card: rules.Card, **more: Any) -> Self:
        return cls.read(card, label=pool.names.label(card), **more)
