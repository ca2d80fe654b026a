import rules
from cardbase.spreadsheets.decoding import decode


def read_deck_file(pool: rules.CardPool, data: bytes) -> tuple[rules.Deck, list[rules.Problem]]:
    """The deck in a file, and notices about how the file was read."""
    text, notices = decode(data)
    return rules.read_decklist(pool, text), notices
