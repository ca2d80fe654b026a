"""Making one card of two."""

from cardbase.catalogue.models import Game, Printing
from cardbase.workshop.cards.comparison import version_of
from cardbase.workshop.editing import editing


def merge_cards(game: Game, card_id: int, into_id: int, version: str) -> bool:
    """Merge them, unless either has changed since `version` was taken of the two.

    The merged card's row stays, to lead its address and the decks that play it to the other.
    """
    with editing(game) as edit:
        cards = edit.read_pool().by_id
        card, kept = cards.get(card_id), cards.get(into_id)
        if not card or not kept or card is kept or version != version_of(card, kept):
            return False
        names = dict.fromkeys((*kept.aliases, card.name, *card.aliases))
        edit.put(game.cards.get(pk=kept.id), aliases=[n for n in names if n != kept.name])
        Printing.objects.filter(card_id=card.id).update(card_id=kept.id)
        game.cards.filter(merged_into_id=card.id).update(merged_into_id=kept.id)
        edit.put(game.cards.get(pk=card.id), merged_into_id=kept.id)
    return True
