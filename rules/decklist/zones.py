"""What lists call a game's zones, and the cards that are only being considered."""

import re

from rules.folding import fold
from rules.model.decks import CONSIDERING
from rules.model.game import MAIN, Game, Zone

_TOTAL = re.compile(r"\([0-9]+\)$")
# What other tools call the zones, for a game that does not use these words itself.
_USUAL_NAMES = {
    **dict.fromkeys(("deck", "maindeck", "main deck", "mainboard", "main board"), (MAIN,)),
    **dict.fromkeys(
        ("side", "sideboard", "side board", "side deck", "sidedeck", "sb"), ("side", "sideboard")
    ),
    **dict.fromkeys(("extra deck", "extradeck"), ("extra",)),
}
CONSIDERING_NAMES = (
    *(CONSIDERING, "maybeboard", "maybe", "maybe board"),
    *("considerando", "en consideracion", "quizas", "quiza", "tal vez", "candidatas"),
)
_OPTIONS = re.compile(r"\{[^{}]*\}")  # Archidekt's, as in `Commander{top}`.


def find_zone_id(game: Game, name: str) -> str:
    """The id of the zone of this name, `CONSIDERING` for one of that list's names, or blank."""
    if zone := game.find_zone(name):
        return zone.id
    folded = fold(name)
    if folded in CONSIDERING_NAMES:
        return considering_zone(game)
    return _first_zone(game, _USUAL_NAMES[folded]) if folded in _USUAL_NAMES else ""


def find_tagged_zone(game: Game, tag: str) -> str:
    """The zone that a tag such as `#side` or `Ramp,Maybeboard{noDeck}` names, or blank."""
    zone = find_zone_id(game, tag.lstrip("#!"))
    if zone or not ("," in tag or "{" in tag):
        return zone
    zones = {find_zone_id(game, name) for name in _OPTIONS.sub("", tag).split(",")} - {""}
    if considering_zone(game) in zones or (not zones and "{nodeck}" in tag.lower()):
        return considering_zone(game)
    return zones.pop() if len(zones) == 1 else ""


def considering_zone(game: Game) -> str:
    """`CONSIDERING`, or the id of the ordinary zone that the game calls by one of its names."""
    return _first_zone(game, CONSIDERING_NAMES) or CONSIDERING


def has_considering(game: Game) -> bool:
    """Whether the game's decks have a Considering list, which a zone of that name replaces."""
    return not _first_zone(game, CONSIDERING_NAMES)


def find_heading(game: Game, text: str) -> Zone | None:
    """The zone that a heading such as `Sideboard (15):` starts."""
    name = _TOTAL.sub("", text.rstrip(" :")).rstrip(" :")
    return game.zones.get(find_zone_id(game, name))


def _first_zone(game: Game, names: tuple[str, ...]) -> str:
    return next((zone.id for name in names if (zone := game.find_zone(name))), "")
