from collections.abc import Callable, Collection, Mapping
from dataclasses import dataclass, field

from rules import Card

# Told how much of an import is done, and how much there is in all.
Progress = Callable[[int, int], None]


class OptionName(str):
    """An option that a problem's sentence names. It reads as the command's flag, and a page puts
    the label of its own control in its place."""

    __slots__ = ()


OPTION_NAMES = {
    "map": OptionName("--map COLUMN=name"),
    "allow_renames": OptionName("--allow-renames"),
    "same": OptionName("--same NAME"),
    "rename": OptionName("--rename OLD=NEW"),
    "ignore_ids": OptionName("--ignore-ids"),
}


def is_sample(card: Card) -> bool:
    """Whether it is one of the cards that come with a bundled game."""
    return {printing.edition for printing in card.printings} == {"Sample"}


@dataclass(frozen=True)
class ImportOptions:
    """What somebody chose for an import. The same sheet, cards and options give the same plan."""

    columns: Mapping[str, str] = field(default_factory=dict)  # Fields by header; blank skips.
    constants: Mapping[str, str] = field(default_factory=dict)  # A cell for all rows, by field.
    # By field, then by the sheet's term, the term to use instead. Blank drops it.
    terms: Mapping[str, Mapping[str, str]] = field(default_factory=dict)
    blocks: Mapping[str, str] = field(default_factory=dict)  # By edition.
    apart: Collection[str] = ()  # Spellings of a name that are cards of their own.
    sort_tags: bool = False  # Tags that are known types, colours, rarities or tribes become those.
    retire_absent: bool = False
    replace_printings: bool = False  # Whether the sheet has every printing of its cards.
    erase: Collection[str] = ()  # Fields to leave blank where a table has no column for them.
    hide_samples: bool = False
    add_only: bool = False
    skip_bad_rows: bool = False
    allow_renames: bool = False
    ignore_ids: bool = False
    renames: Mapping[str, str] = field(default_factory=dict)  # New names, by a card's label.
    parted_cards: Collection[int] = ()  # The ids of those whose rows become several cards.
    # Answers to "the same card, or another?", by the row's name.
    same: Collection[str] = ()
    distinct: Collection[str] = ()
    skipped_tables: Collection[str] = ()  # Tabs and files that hold no cards, by `table_name`.
    # Those whose cards go by their text, where the game's other cards have names.
    nameless_tables: Collection[str] = ()
    empty_columns: Collection[str] = ()  # The fields whose columns had no cell in the first sheet.
    lists: Collection[str] = ()  # The headers of columns that are each a list of cards.
    file_editions: bool = False  # Whether a file or a tab is an edition, where no column says.
    count_rows: bool = False  # Whether a card's copies are how often its row is repeated.
    pictures: Collection[str] = ()  # The paths of the pictures that the game has stored.
    exact_names: bool = False  # Keep two spellings of a name apart, as a game folder does.
