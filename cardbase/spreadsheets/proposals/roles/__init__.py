"""Which column holds the name, the type and so on."""

from cardbase.spreadsheets.proposals.cell_columns import CellColumns
from cardbase.spreadsheets.proposals.roles.by_cells import guess_the_rest
from cardbase.spreadsheets.proposals.roles.by_header import take_card_roles, take_keys
from cardbase.spreadsheets.proposals.roles.found import Roles
from cardbase.spreadsheets.proposals.roles.names import guess_name, take_name


def find_roles(columns: CellColumns) -> dict[str, str]:
    """Give the header for each role that some column has. A sheet of sentences has no name."""
    roles = Roles(columns)
    take_name(roles)
    take_card_roles(roles)
    if "name" not in roles.found:
        guess_name(roles)
    take_keys(roles)
    guess_the_rest(roles)
    return roles.found
