"""The forms of a game's table, and of its attack."""

from django.utils.translation import gettext as _

from cardbase.workshop.controls import Control, control, group, translations
from rules.definition.table import USUAL_AREAS, USUAL_ROWS, USUAL_TABLE


def table() -> list[Control]:
    sources = [("deck", _("Each player's deck")), ("box", _("The box, in piles that all share"))]
    row = control(
        "several", "", _("From left to right, in the order that you tick them"), choices="areas"
    )
    marker = [control("text", "name", _("Name"), required=True), translations("names", _("Name"))]
    parts = [
        control("number", "seats", _("Most players"), min=1, default=4),
        control("number", "rounds", _("The game ends after so many turns"), min=0),
        control("choice", "source", _("Cards come from"), choices=sources, default="deck"),
        control("numbers", "dice", _("Dice"), _("Their sides, as in 6, 20.")),
        _areas(),
        _counters(),
        group(
            _("Rows"),
            [
                control(
                    "list",
                    "rows",
                    "",
                    parts=[row],
                    add=_("Add a row"),
                    new=[],
                    plain=True,
                    implied=USUAL_ROWS,
                )
            ],
        ),
        group(
            _("Markers"),
            [
                control(
                    "list",
                    "markers",
                    "",
                    parts=marker,
                    add=_("Add a marker"),
                    short="name",
                    named="name",
                )
            ],
        ),
        group(_("After the hands are dealt"), [_steps("start")]),
        group(
            _("Each turn"),
            [
                _steps("turn", _("Without steps of its own, a turn untaps and draws.")),
                control("flag", "first_turn", _("Take them in the first turn too")),
                control("flag", "together", _("All players take them at once")),
            ],
        ),
    ]
    return [group(_("The table"), parts, "table", open=True, implied=USUAL_TABLE), _attack()]


def _named() -> list[Control]:
    return [control("text", "label", _("Name")), translations("names", _("Name"))]


def _areas() -> Control:
    faces = [("", _("As usual")), ("up", _("Face up")), ("down", _("Face down"))]
    parts = [
        *_named(),
        control("query", "takes", _("Cards that are played here")),
        control("number", "slots", _("Slots"), min=0),
        control("choice", "face", _("Cards lie"), choices=faces),
        control("choice", "click", _("A click on a card"), choices=[("tap", _("Taps it"))]),
        control("choice", "send", _("Or sends it to"), choices="areas"),
        control("choice", "zone", _("It starts with the cards of"), choices="zones"),
        control("flag", "pile", _("It is a pile")),
        control("flag", "discard", _("Discarded cards go here")),
        group(
            _("Cards that are played onto another here"), [control("query", "attach", _("Cards"))]
        ),
        group(_("A shuffled pile that all players share"), [control("query", "deal", _("Cards"))]),
    ]
    help = _("Where cards lie in play. The deck and the hand are always there.")
    return control(
        "table", "areas", _("Areas"), help, parts=parts, add=_("Add an area"), implied=USUAL_AREAS
    )


def _counters() -> Control:
    start = _("A number, or one from a leader, as in @leader.health.")
    parts = [
        *_named(),
        control("amount", "start", _("It starts at"), start),
        control("number", "goal", _("Goal")),
    ]
    return control("table", "counters", _("Counters"), parts=parts, add=_("Add a counter"))


def _steps(key: str, help: str = "") -> Control:
    cases = {
        "draw": [_("Draw"), {"draw": 1}],
        "choose": [_("Let the player choose cards"), {"choose": 1, "from": "hand", "to": "hand"}],
        "move": [_("Move all cards"), {"move": "hand", "to": "hand"}],
        "untap": [_("Untap"), {"untap": "all"}],
        "add": [_("Add to a counter"), {"add": ""}],
    }
    parts = [
        control("switch", "", _("Step"), cases=cases),
        control("number", "draw", _("How many"), having="draw", required=True),
        control("number", "choose", _("How many"), having="choose", required=True),
        control("choice", "move", _("From"), choices="sources", having="move", required=True),
        control("choice", "untap", _("In"), choices="untapped", having="untap", required=True),
        control("choice", "add", _("Counter"), choices="counters", having="add", required=True),
        control("choice", "count", _("One for each card in"), choices="areas", having="add"),
        control("choice", "from", _("From"), choices="areas", having=["draw", "choose"]),
        control("choice", "to", _("To"), choices="areas", having=["draw", "choose", "move"]),
    ]
    return control(
        "list", key, "", help, parts=parts, add=_("Add a step"), new={"draw": 1}, plain=True
    )


def _attack() -> Control:
    defence = [*_named(), control("number", "value", _("Has to beat"), required=True)]
    parts = [
        control(
            "numbers", "dice", _("Dice that every player rolls"), _("Their sides, as in 6, 20.")
        ),
        control("choice", "die", _("A card brings a better die by"), choices="numbers"),
        control("choice", "add", _("A card adds"), choices="numbers"),
        control("query", "cards", _("Cards that always count")),
        control(
            "table",
            "defences",
            _("Defences"),
            parts=defence,
            add=_("Add a defence"),
            new={"value": 10},
        ),
    ]
    return group(_("Attacks with dice"), parts, "attack")
