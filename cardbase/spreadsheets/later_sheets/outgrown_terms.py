"""Fields of terms whose column has come to hold sentences, which terms would cut at each comma."""

from collections.abc import Iterator, Sequence

from cardbase.spreadsheets.later_sheets.additions import MOST_EXAMPLES, Addition
from cardbase.spreadsheets.later_sheets.known_rows import columns_of, matched_tables
from cardbase.spreadsheets.planning.options import ImportOptions
from cardbase.spreadsheets.proposals.kinds import Reading, guess_reading, terms_in
from cardbase.spreadsheets.proposals.tallies import Tally, is_prose
from cardbase.spreadsheets.reading.tables import Table
from rules import CardPool, Field, Kind

_FEW = 0.25  # Of a column's different cells.


def outgrown_terms(
    pool: CardPool, tables: Sequence[Table], options: ImportOptions
) -> Iterator[Addition]:
    """Offer to make each of them text, as it would be in a new game."""
    game = pool.game
    own = (f for f in game.fields.values() if not f.built_in and f.name not in game.identity)
    fields = [field for field in own if field.kind is Kind.TERMS and game.keep_cells]
    matched = list(matched_tables(game, tables, options)) if fields else []
    for field in fields:
        columns = columns_of(field, matched)
        tally = Tally(row[at] for table, at in columns for _, row in table.rows if row[at])
        sentences = [text for text in tally if is_prose(text) and _stays_prose(field, text)]
        are_many = len(sentences) > _FEW * len(tally)
        if are_many and guess_reading(field.label, tally, tally.total()).kind is Kind.TEXT:
            yield Addition("text", field.name, "", tuple(sentences[:MOST_EXAMPLES]))


def _stays_prose(field: Field, text: str) -> bool:
    """A long list of short terms does not."""
    reading = Reading(Kind.TERMS, separator=field.separator)
    return any(map(is_prose, terms_in(reading, Tally([text]))))
