"""The columns that tabs head differently: `Title` for `Name`, or `Effect1` for `Effect 1`."""

from collections import Counter, defaultdict
from collections.abc import Sequence

from cardbase.spreadsheets.card_rows.headers import roles_of
from cardbase.spreadsheets.proposals.card_tables import TableColumns
from rules.folding import fold

_LABELLED_ROLES = ("level", "subtitle", "cost", "color", "tribe")  # The header says more.


class Synonyms:
    def __init__(self, parts: Sequence[TableColumns]) -> None:
        found = [each for part in reversed(parts) for each in part.roles.items()]
        # A header that says its role wins over one that was only guessed to have it.
        self._first = dict(found) | {role: h for role, h in found if role in roles_of(h)}
        self._roles: defaultdict[str, set[str]] = defaultdict(set)
        self._spelt: dict[str, str] = {}
        self._twins: set[str] = set()  # One tab has both spellings, so they are two columns.
        for part in parts:
            self._twins.update(h for h, n in Counter(map(_unspaced, part.cells)).items() if n > 1)
            for header in part.cells:
                self._roles[fold(header)].add(_role(part, header))

    def joined_header(self, part: TableColumns, header: str) -> str:
        """Give the sheet's word for this column, as the first tab to have it spells it."""
        word = self._word(part, header)
        return self._spelt.setdefault(self._key(word), word)

    def _word(self, part: TableColumns, header: str) -> str:
        role = _role(part, header)
        if not role or role in _LABELLED_ROLES:
            return header
        if self._key(self._first[role]) in map(self._key, part.cells):
            return header
        keeps_role = role == "name" or self._roles[fold(header)] == {role}
        return self._first[role] if keeps_role else header

    def _key(self, header: str) -> str:
        return fold(header) if _unspaced(header) in self._twins else _unspaced(header)


def _role(part: TableColumns, header: str) -> str:
    return next((role for role, each in part.roles.items() if each == header), "")


def _unspaced(header: str) -> str:
    return fold(header).replace(" ", "").replace("_", "")
