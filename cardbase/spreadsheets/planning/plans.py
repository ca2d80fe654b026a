"""What an import would do, as data: to show, or to apply."""

from dataclasses import dataclass, field

from cardbase.spreadsheets.card_rows.rows import Values
from rules import Card, Printing, Problem


@dataclass(slots=True, eq=False)
class PrintingChange:
    printing: Printing | None  # None for a new one.
    values: Values  # Only what differs. None erases.
    # By field, each changed cell as typed and the plain text of its value. None erases.
    written: dict[str, tuple[str, str] | None] = field(default_factory=dict)
    position: int = 0  # Of a new one.


@dataclass(slots=True, eq=False)
class CardChange:
    card: Card | None  # None for a new one.
    name: str
    values: Values  # Only what differs, the name included. None erases.
    printings: list[PrintingChange]
    new_aliases: tuple[str, ...] = ()
    retired: bool | None = None  # None where that stays as it is.

    @property
    def alters_card(self) -> bool:
        return bool(self.values or self.new_aliases or self.retired is not None)

    @property
    def ends_retired(self) -> bool:
        return bool(self.card and self.card.retired) if self.retired is None else self.retired

    @property
    def aliases(self) -> list[str]:
        """The card's aliases afterwards, which include the name that it had."""
        names = (*self.card.aliases, self.card.name) if self.card else ()
        return [name for name in dict.fromkeys((*names, *self.new_aliases)) if name != self.name]


@dataclass(frozen=True)
class Question:
    """A row that may be a known card, changed, or another card."""

    name: str  # The row's, by which `same` and `distinct` answer.
    file: str
    line: int
    card: Card
    label: str  # The known card's.
    values: Values  # Where the row differs from that card.
    answer: str = ""  # "same" or "distinct".
    presumed: bool = False  # Whether, unanswered, it is that card. Otherwise it is another.
    merged: bool = False  # Whether being that card means that it was merged into it.


@dataclass
class Plan:
    columns: dict[str, dict[str, str]] = field(default_factory=dict)  # By file, headers by field.
    headers: dict[str, list[str]] = field(default_factory=dict)  # By file, used or not.
    added: list[CardChange] = field(default_factory=list)
    changed: list[CardChange] = field(default_factory=list)
    withheld: list[CardChange] = field(default_factory=list)  # What `add_only` leaves undone.
    unchanged: list[Card] = field(default_factory=list)
    absent: list[Card] = field(default_factory=list)
    retired: list[Card] = field(default_factory=list)  # The absent cards that it retires.
    # By field, how many cards have a value that no column gives.
    absent_columns: dict[str, int] = field(default_factory=dict)
    samples: list[Card] = field(default_factory=list)  # What `hide_samples` retires, or would.
    new_terms: dict[str, list[str]] = field(default_factory=dict)  # By field.
    blocks: dict[str, str] = field(default_factory=dict)  # New blocks, by edition.
    # By field, then by new term, the known terms that it is near.
    close_terms: dict[str, dict[str, list[str]]] = field(default_factory=dict)
    close_names: dict[str, list[str]] = field(default_factory=dict)  # The same for new cards.
    # By a card's name, the sheet's other spellings that were taken as that card.
    merged_spellings: dict[str, list[str]] = field(default_factory=dict)
    # By tag, the field to which `sort_tags` moves it, or would.
    sortable_tags: dict[str, str] = field(default_factory=dict)
    possible_renames: dict[str, str] = field(default_factory=dict)  # New names, by absent label.
    followed: list[Card] = field(default_factory=list)  # Those that a row was merged into.
    # Each renamed card, and the card that an earlier import added under its new name.
    merges: list[tuple[Card, Card]] = field(default_factory=list)
    questions: list[Question] = field(default_factory=list)
    positions: dict[int, int] = field(default_factory=dict)  # Of the known printings that move.
    skipped_rows: int = 0
    notices: list[Problem] = field(default_factory=list)
    errors: list[Problem] = field(default_factory=list)  # A plan with any is never applied.
    # Both, by table and header. Above, they name a card's own file or a turned sheet's cell.
    in_tables: list[Problem] = field(default_factory=list)

    @property
    def changes_anything(self) -> bool:
        return any(
            (self.added, self.changed, self.blocks, self.retired, self.positions, self.merges)
        )
