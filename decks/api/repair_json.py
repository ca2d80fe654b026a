"""A repair as the JSON that the command and the API share."""

from typing import Annotated, Any, Self

from pydantic import Field

from cardbase.catalogue.wording.verdict_json import UnknownLineJson
from cardbase.core.api.answers import Answer, From
from decks.repair.proposals import Proposal


class RepairCopiesJson(Answer):
    zone: str
    name: str
    count: Annotated[int, From(lambda counts: abs(counts.change))]


class RepairJson(Answer):
    changes: int | None = Field(description="Copies added plus removed; null with no answer.")
    optimal: bool = Field(description="False if time ran out.")
    deck: str | None = Field(description="The legal deck as a text list; null with no answer.")
    added: list[RepairCopiesJson]
    removed: list[RepairCopiesJson]
    unknown: list[UnknownLineJson] = Field(description="Lines that `deck` leaves out.")
    conflict: list[str] = Field(description="Rule ids, `banlist`, `locks` and `additions`.")
    message: str

    @classmethod
    def of(cls, proposal: Proposal, **more: Any) -> Self:
        repair, label = proposal.repair, proposal.pool.names.label
        changed = proposal.comparison.difference.changed
        sentences = (proposal.summary(), proposal.caveat(), *dict(proposal.conflicts()).values())
        return cls.read(
            repair,
            changes=None if repair.deck is None else repair.changes,
            deck=proposal.text(),
            added=[RepairCopiesJson.read(c, name=label(c.card)) for c in changed if c.change > 0],
            removed=[RepairCopiesJson.read(c, name=label(c.card)) for c in changed if c.change < 0],
            message=" ".join(filter(None, sentences)),
            **more,
        )
