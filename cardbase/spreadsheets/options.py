from collections.abc import Mapping
from dataclasses import dataclass, field


@dataclass(frozen=True)
class ImportOptions:
    """What somebody chose for an import. The same sheet, cards and options give the same plan."""

    columns: Mapping[str, str] = field(default_factory=dict)  # Fields by header; blank skips.
    constants: Mapping[str, str] = field(default_factory=dict)  # A cell for all rows, by field.
    add_only: bool = False
    skip_bad_rows: bool = False
    allow_renames: bool = False
    ignore_ids: bool = False
    exact_names: bool = False  # Keep two spellings of a name apart, as a game folder does.
