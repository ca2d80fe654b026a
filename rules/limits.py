from dataclasses import dataclass


@dataclass(frozen=True)
class Limits:
    """How much input the parsers take before they refuse it."""

    query_length: int = 2_000
    query_nesting: int = 20
    decklist_bytes: int = 1_000_000
    decklist_lines: int = 5_000
    decklist_cards: int = 10_000
    repair_seconds: int = 10
    repair_changes: int = 1_000
    query_texts: int = 100
    odds_steps: int = 100_000
    table_cards: int = 1_000


DEFAULT_LIMITS = Limits()
