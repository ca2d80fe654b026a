"""Cards and printings as JSON, with the addresses of their pages and faces."""

from dataclasses import dataclass

from pydantic import Field

from cardbase.catalogue.cards import links
from cardbase.catalogue.cards.card_json import CardJson, PrintingJson
from cardbase.catalogue.snapshots import Snapshot
from cardbase.core.api.answers import Answer, CardNameJson, Json
from rules import Card, Printing


class LinksJson(Answer):
    page_url: str
    face_urls: dict[str, str] = Field(description="WebP images, by their width in pixels.")


class LinkedPrintingJson(LinksJson, PrintingJson):
    pass


class CardPrintingJson(LinkedPrintingJson):
    card: CardNameJson


class LinkedCardJson(LinksJson, CardJson):
    printings: list[LinkedPrintingJson]  # type: ignore[assignment]


@dataclass(frozen=True)
class Linker:
    """Makes these answers for the site at `origin`."""

    snapshot: Snapshot
    origin: str

    def card(self, card: Card) -> LinkedCardJson:
        game = self.snapshot.game
        printings = [LinkedPrintingJson.of(game, p, **self._links(card, p)) for p in card.printings]
        return LinkedCardJson.of(self.snapshot.pool, card, printings=printings, **self._links(card))

    def printing(self, card: Card, printing: Printing) -> CardPrintingJson:
        name = CardNameJson.of(self.snapshot.pool, card)
        return CardPrintingJson.of(
            self.snapshot.game, printing, card=name, **self._links(card, printing)
        )

    def _links(self, card: Card, printing: Printing | None = None) -> Json:
        page = links.card_url(self.snapshot, card)
        faces = links.face_urls(self.snapshot, card, printing)
        return {
            "page_url": self.origin + (f"{page}?printing={printing.id}" if printing else page),
            "face_urls": {str(width): self.origin + url for width, url in faces.items()},
        }
