"""Small changes to a TOML text, which leave its comments and all else as they were."""

from cardbase.workshop.toml_edits.applying import apply_edits
from cardbase.workshop.toml_edits.edits import Edit, read_edits
from cardbase.workshop.toml_edits.tables import plain_tables

__all__ = ["Edit", "apply_edits", "plain_tables", "read_edits"]
