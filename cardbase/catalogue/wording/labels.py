"""A game's fields, zones, formats and terms, in the reader's language where the game gives it."""

import re
from collections.abc import Iterable, Mapping

from django.utils.translation import get_language, gettext_lazy, pgettext
from django.utils.translation import gettext as _

import rules
from rules.folding import fold
from rules.links import LINK_FIELDS, REVERSE
from rules.model.fields import BUILT_IN_FIELDS, Value
from rules.model.notes import Check

_BUILT_IN_LABELS = {
    "name": gettext_lazy("Name"),
    "type": gettext_lazy("Type"),
    "color": gettext_lazy("Colour"),
    "tribe": gettext_lazy("Tribe"),
    "keyword": gettext_lazy("Keyword"),
    "text": gettext_lazy("Text"),
    "edition": gettext_lazy("Edition"),
    "block": gettext_lazy("Block"),
    "rarity": gettext_lazy("Rarity"),
    "number": gettext_lazy("Number"),
    "artist": gettext_lazy("Artist"),
    "flavor": gettext_lazy("Flavour"),
}
# Spanish changes its "and" and its "or" before a word that starts with the same sound.
_SOUND_I = re.compile(r"\W*h?i(?![aeou])")
_SOUND_O = re.compile(r"\W*(h?o|8|11\b)")


def field_label(field: rules.Field) -> str:
    if field is LINK_FIELDS.get(field.name):
        return _("Other side") if field.name == REVERSE else _("Tokens")
    usual = field.built_in and field.label == BUILT_IN_FIELDS[field.name].label
    return translated(field.names) or (str(_BUILT_IN_LABELS[field.name]) if usual else field.label)


def zone_label(zone: rules.Zone) -> str:
    return translated(zone.names) or zone.label


def format_label(format: rules.Format) -> str:
    return translated(format.names) or format.name


def check_label(check: Check) -> str:
    return translated(check.names) or check.label


def term_label(game: rules.Game, field_name: str, name: str) -> str:
    term = game.terms[field_name].find(name)
    return (translated(term.names) if term and term.name == name else "") or name


def value_text(game: rules.Game, field_name: str, value: Value | None) -> str:
    if value is None or value is False:
        return ""
    values = value if isinstance(value, tuple) else (value,)
    if any(each is True for each in values):
        return _("Yes")
    if field_name in game.terms:
        return ", ".join(term_label(game, field_name, str(name)) for name in values)
    return ", ".join(map(str, values))


def and_list(items: Iterable[object], most: int | None = None) -> str:
    """As in "A, B and C". Past `most` items, the rest are only counted."""
    words = list(map(str, items))
    if most is not None and len(words) > most + 1:
        words[most:] = [_("%(count)s more") % {"count": len(words) - most}]
    if _ends_on(words, _SOUND_I):
        return _joined(words, pgettext("before the sound i", "%(others)s and %(last)s"))
    return _joined(words, _("%(others)s and %(last)s"))


def or_list(items: Iterable[object]) -> str:
    words = list(map(str, items))
    if _ends_on(words, _SOUND_O):
        return _joined(words, pgettext("before the sound o", "%(others)s or %(last)s"))
    return _joined(words, _("%(others)s or %(last)s"))


def _ends_on(words: list[str], sound: re.Pattern[str]) -> bool:
    return len(words) > 1 and bool(sound.match(fold(words[-1])))


def _joined(words: list[str], pattern: str) -> str:
    if len(words) < 2:
        return "".join(words)
    return pattern % {"others": ", ".join(words[:-1]), "last": words[-1]}


def translated(names: Mapping[str, str]) -> str:
    """The one of these names that is in the reader's language, or ""."""
    if not names:  # As for most things, and finding the language is slow.
        return ""
    language = get_language() or ""
    return names.get(language) or names.get(language.partition("-")[0], "")
