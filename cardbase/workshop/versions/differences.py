"""What differs between two versions, in a few words."""

from collections.abc import Iterator
from typing import Any

from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy

from cardbase.workshop.versions.keeping import Texts
from rules import InputError
from rules.definition.tables import parse_toml
from rules.model.fields import TERM_LISTS

_PARTS = {
    **dict.fromkeys(TERM_LISTS.values(), gettext_lazy("Terms")),
    "fields": gettext_lazy("Fields"),
    "zones": gettext_lazy("Zones"),
    "setup": gettext_lazy("Set-up"),
    "formats": gettext_lazy("Formats and deck rules"),
    "table": gettext_lazy("The table"),
    "odds": gettext_lazy("Odds"),
    "checks": gettext_lazy("Design checks"),
    "box": gettext_lazy("Boxes"),
    "back": gettext_lazy("Backs"),
    "look": gettext_lazy("Looks"),
    "icons": gettext_lazy("Icons"),
    "fonts": gettext_lazy("Fonts"),
    **dict.fromkeys(("width", "height"), gettext_lazy("Card size")),
}


def changed_parts(before: Texts, after: Texts) -> list[str]:
    parts = [str(_PARTS.get(key, _("Settings"))) for key in _changed_keys(before, after)]
    if before.how_to_play != after.how_to_play:
        parts.append(_("How to play"))
    return list(dict.fromkeys(parts)) or [_("Comments and spacing")]


def _changed_keys(before: Texts, after: Texts) -> Iterator[str]:
    old, new = _tables(before.text), _tables(after.text)
    # As text, since the order of the tables counts.
    return (key for key in old | new if repr(old.get(key)) != repr(new.get(key)))


def _tables(text: str) -> dict[str, Any]:
    try:
        return parse_toml(text)
    except InputError:
        return {}
