from collections.abc import Iterable

from django import template
from django.utils.safestring import SafeString

import rules
from cardbase.catalogue.models import Game
from cardbase.catalogue.snapshots import Snapshot
from decks.display.outline import DeckRow, Outline
from decks.display.row_markup import RowWriter
from decks.files.writing import FORMS, Form
from decks.models import Deck, Entry, played
from decks.printing.copies import box_size
from decks.store.verdict_news import news_of
from rules.decklist.zones import has_considering
from rules.model.decks import CONSIDERING

register = template.Library()
register.simple_tag(box_size)
register.simple_tag(news_of)


@register.simple_tag
def row_writer(outline: Outline, editable: bool, faces: bool) -> RowWriter:
    return RowWriter(outline, editable, faces)


@register.simple_tag
def deck_rows(writer: RowWriter, rows: Iterable[DeckRow]) -> SafeString:
    return SafeString("".join(map(writer.row, rows)))


@register.simple_tag
def deck_forms() -> list[tuple[str, Form]]:
    return list(FORMS.items())


@register.simple_tag
def count_decks(game: Game) -> int:
    return Deck.objects.filter(game=game).count()


@register.simple_tag
def count_decks_with(snapshot: Snapshot, card: rules.Card) -> int:
    entries = Entry.objects.filter(played(snapshot.game), card_id__in=snapshot.pool.ids_of([card]))
    return entries.values("deck").order_by().distinct().count()


@register.simple_tag
def considering_id(game: rules.Game) -> str:
    """Blank in a game whose decks have no Considering list."""
    return CONSIDERING if has_considering(game) else ""
