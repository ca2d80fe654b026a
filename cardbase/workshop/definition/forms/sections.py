"""The forms of a definition, by the section of the page that they stand in."""

from django.utils.translation import gettext as _

from cardbase.workshop.controls import Control, control, group, translations
from cardbase.workshop.definition.forms import formats, table, vocabulary


def sections() -> list[Control]:
    return [
        group(_("Deck rules"), [formats.formats()], id="rules"),
        group(_("Fields"), vocabulary.fields(), id="fields"),
        group(_("Terms"), vocabulary.terms(), id="terms"),
        group(_("Zones"), [_zones()], id="zones"),
        group(_("Set-up and odds"), [_setup(), _odds()], id="setup"),
        group(_("The table"), table.table(), id="table"),
        group(_("Design checks"), [_checks(), _curve(), _phrases()], id="checks"),
        group(_("About the game"), _about(), id="about"),
    ]


def _label() -> list[Control]:
    return [control("text", "label", _("Name")), translations("names", _("Name"))]


def _zones() -> Control:
    parts = [
        control("name", "label", _("Name")),
        translations("names", _("Name")),
        control("flag", "leader", _("It holds the deck's leader, and is shown apart")),
        control("query", "takes", _("Cards that go here unless a player says otherwise")),
        control("flag", "only", _("No other card may be here")),
        control("flag", "optional", _("A deck may leave it empty")),
        control("lines", "aliases", _("Other names"), _("One on each line.")),
    ]
    return control(
        "table",
        "zones",
        _("Zones"),
        _("The parts of a deck, such as a leader, the main deck and a sideboard."),
        parts=parts,
        add=_("Add a zone"),
        implied={"main": {"label": "Deck"}},
        kept=["main"],
    )


def _setup() -> Control:
    mulligans = [
        ("none", _("Not allowed")),
        ("same", _("A new hand of the same size")),
        ("one-fewer", _("A new hand with one card fewer")),
        ("discard", _("Put some cards away, and draw as many")),
    ]
    parts = [
        control("number", "hand", _("Cards in the opening hand"), min=0),
        control("number", "draw", _("Cards drawn each turn"), min=0, default=1),
        control("choice", "mulligan", _("Mulligan"), choices=mulligans, default="none"),
        control("query", "set_aside", _("One of these cards starts in play")),
    ]
    return group(_("Set-up"), parts, "setup", open=True)


def _odds() -> Control:
    parts = [
        *_label(),
        control("number", "at_least", _("Draw at least"), min=0, default=1),
        control("query", "cards", _("Of these cards"), required=True),
        control("number", "turn", _("By turn"), _("0 is the opening hand."), min=0, default=0),
        control("number", "mulligans", _("Mulligans"), min=0, default=0),
    ]
    help = _("Every deck's page gives these odds.")
    return control(
        "table", "odds", _("Odds"), help, parts=parts, add=_("Add odds"), new={"cards": ""}
    )


def _checks() -> Control:
    parts = [
        *_label(),
        control("query", "cards", _("Each of these cards")),
        control("query", "require", _("Has to match"), required=True),
    ]
    help = _("The design report names the cards that fail one.")
    new = {"require": ""}
    return control(
        "table", "checks", _("Design checks"), help, parts=parts, add=_("Add a check"), new=new
    )


def _curve() -> Control:
    step, expected = control("number", "", _("Step"), min=0), control("number", "", _("Expected"))
    parts = [
        control("choice", "by", _("For each step of"), choices="numbers"),
        control("choice", "of", _("Expect so much"), choices="numbers"),
        control("pairs", "expected", _("Expected values"), name=step, value=expected, new=1),
        control("number", "tolerance", _("Tolerance"), min=0, default=1),
        control("query", "cards", _("Among")),
    ]
    return group(_("Cost curve"), parts, "curve")


def _phrases() -> Control:
    pairs = control(
        "pairs",
        "phrases",
        _("Phrases"),
        _("The design report names the cards that spell a keyword out in one of these phrases."),
        name=control("choice", "", _("Keyword"), choices="keywords"),
        value=control("lines", "", _("Phrases"), required=True),
        new=[],
    )
    return group(_("Phrases that mean a keyword"), [pairs])


def _about() -> list[Control]:
    markups = [("", _("As typed")), ("markdown", "Markdown"), ("html", "HTML")]
    patterns = _("One on each line. * stands for any text.")
    lists = [
        control("lines", "start", _("A list starts at a line like"), patterns),
        control("lines", "ignore", _("Pass over lines like"), patterns),
    ]
    return [
        control("text", "name", _("The game's name"), required=True),
        translations("names", _("The game's name")),
        control("prose", "description", _("Description")),
        translations("descriptions", _("Description")),
        control("text", "language", _("Language of the cards"), _("A code, such as en or es.")),
        control("choice", "markup", _("Bold, italic and line breaks"), choices=markups),
        control("several", "identity", _("Tell cards of one name apart by"), choices="identifying"),
        control("flag", "keep_cells", _("Show each cell as it was typed, and keep every row")),
        group(_("Decklists from other sites"), lists, "lists"),
    ]
