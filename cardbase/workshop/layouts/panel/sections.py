"""The panel's controls: those of a box, and those of the whole layout."""

from django.utils.translation import gettext as _

from cardbase.printing.layout.schema import BackTable, BoxTable, LayoutTable
from cardbase.workshop.controls import Control, control, group
from cardbase.workshop.layouts.panel import names
from rules.definition.tables import Table

_LETTERED: Control = {"only": {"kind": ["text", "badge", "stats", "pips"]}}
_PROSE: Control = {"only": {"kind": ["text"]}}


def box_controls(kinds: names.Choices) -> list[Control]:
    place = [
        control("number", "x", _("From the left (mm)"), required=True),
        control("number", "y", _("From the top (mm)"), required=True),
        control("number", "width", _("Width (mm)"), required=True),
        control("number", "height", _("Height (mm)"), required=True),
        control("number", "turn", _("Turn (degrees)")),
        control("choice", "kind", _("Kind"), choices=kinds, required=True),
        control("flag", "column", _("In the column, which shares the height out card by card")),
        control("flag", "landscape", _("On the landscape face")),
    ]
    outline = [
        control("choice", "shape", _("Shape"), choices=names.shapes()),
        control("number", "radius", _("Corners (mm)")),
        control("color", "fill", _("Fill"), shades=names.shades()),
        control("color", "stroke", _("Outline"), shades=names.shades()),
        control("number", "line", _("Lines (mm)")),
        control("choice", "pattern", _("Pattern"), choices=names.patterns()),
    ]
    lines = _("Each line is a part of its own, left out on a card that lacks its field.")
    parts = [
        control("template", "text", _("What it says"), lines, several=True, **_LETTERED),
        control("choice", "file", _("Picture"), choices="pictures", only={"kind": ["image"]}),
        control("choice", "icon", _("Icon"), choices="icons", **_LETTERED),
        control("color", "color", _("Ink"), shades=names.shades()),
        group(_("Lettering"), _lettering(), open=True, **_LETTERED),
        group(_("Place and size"), place, open=True),
        group(_("Shape and colour"), outline, open=True),
        group(_("Which cards"), [control("query", "when", _("It shows only on"))]),
        group(_("Finer points of the text"), _finer_points(), **_LETTERED),
    ]
    return _with_defaults(parts, BoxTable)


def layout_controls() -> list[Control]:
    roundels = [("", _("As usual")), ("true", _("As letters in a ring")), ("false", _("As typed"))]
    card = [
        control("size", "", _("Card size"), sizes=_sizes(), own=_("Another size")),
        control("color", "border", _("Border"), shades=names.shades()),
        control("query", "landscape", _("Cards that lie on their side")),
    ]
    codes = control(
        "choice",
        "roundels",
        _("Codes that have no icon"),
        choices=roundels,
        values={"true": True, "false": False},
    )
    return [
        group(_("Card"), _with_defaults(card, LayoutTable), id="card"),
        group(_("Backs"), [_backs()], id="backs"),
        group(_("Looks"), [_looks()], id="looks"),
        group(_("Icons"), [_icons(), codes], id="icons"),
        group(_("Fonts"), [_fonts()], id="fonts"),
    ]


def _lettering() -> list[Control]:
    styles = [("regular", _("Regular")), ("bold", _("Bold")), ("italic", _("Italic"))]
    across = [("left", _("Left")), ("center", _("Centre")), ("right", _("Right"))]
    down = [("top", _("Top")), ("middle", _("Middle"))]
    usual = ("", _("As usual"))
    return [
        control("choice", "font", _("Font"), choices="fonts"),
        control("choice", "style", _("Style"), choices=[usual, *styles]),
        control("number", "size", _("Size (pt)")),
        control("number", "min_size", _("Shrinks to (pt)")),
        control("choice", "align", _("Across"), choices=[usual, *across]),
        control("choice", "valign", _("Down"), choices=down),
        control("number", "padding", _("Padding (mm)")),
        control("flag", "capitals", _("Capitals")),
    ]


def _finer_points() -> list[Control]:
    return [
        control("template", "flavor", _("Then, in italics"), **_PROSE),
        control("flag", "keywords", _("Keywords in bold"), **_PROSE),
        control("lines", "bold", _("Other phrases in bold"), _("One on each line.")),
        control("text", "separator", _("Between parts"), _("\\n starts a new line.")),
        control("text", "join", _("Between terms")),
        control("number", "longest", _("Leave out values longer than"), min=0),
        control("flag", "numbers_only", _("Leave out values that hold a word")),
        control("flag", "once", _("Leave out fields that are shown already")),
        control("flag", "reflow", _("Join lines that break in mid-sentence"), **_PROSE),
    ]


def _backs() -> Control:
    parts = [
        control("query", "when", _("For these cards")),
        control("choice", "file", _("Picture"), choices="pictures"),
        control("text", "title", _("Title")),
        control("color", "tint", _("Ground")),
        control("color", "color", _("Ink")),
        control("choice", "symbol", _("Figure"), choices=names.figure_names()),
        control("choice", "pattern", _("Pattern"), choices=[("", _("Plain")), *names.patterns()]),
    ]
    help = _("A card gets the first back that is for it.")
    more = {"add": _("Add a back"), "noun": _("Card back"), "new": {}}
    return control("list", "back", "", help, parts=_with_defaults(parts, BackTable), **more)


def _looks() -> Control:
    parts = [
        control("query", "when", _("For these cards")),
        control("color", "tint", _("Colour")),
        control("choice", "symbol", _("Symbol"), choices=names.figure_names()),
        control("text", "language", _("Language of the cards"), _("A code, such as en or es.")),
        control("several", "scene", _("Scenes of generated art"), choices=names.scenes()),
        control("several", "motif", _("Figures of generated art"), choices=names.figure_names()),
    ]
    help = _("A look gives some cards a colour, a symbol or their generated art.")
    return control(
        "list", "look", "", help, parts=parts, add=_("Add a look"), noun=_("Look"), new={}
    )


def _icons() -> Control:
    roundel = [control("text", "letters", _("Letters"), required=True)]
    roundel += [control("color", "color", _("Colour"))]
    return control(
        "pairs",
        "icons",
        _("Icons"),
        _("An icon is drawn wherever a card's text has its code in braces."),
        name=control("text", "", _("Code")),
        value=control("icon", "", "", roundel=roundel, lettered=_("As letters in a ring")),
        new="star",
    )


def _fonts() -> Control:
    styles = [
        control("choice", "regular", _("Regular"), choices="fontFiles", required=True),
        control("choice", "bold", _("Bold"), choices="fontFiles"),
        control("choice", "italic", _("Italic"), choices="fontFiles"),
    ]
    help = _("Bring a font under Files, and it appears here.")
    return control("table", "fonts", "", help, parts=styles, short="regular")


def _sizes() -> list[tuple[str, str]]:
    return [
        ("63x88", _("Standard (63 × 88 mm)")),
        ("59x86", _("Small (59 × 86 mm)")),
        ("57x89", _("Bridge (57 × 89 mm)")),
        ("44x68", _("Mini (44 × 68 mm)")),
        ("70x120", _("Tarot (70 × 120 mm)")),
        ("70x70", _("Square (70 × 70 mm)")),
    ]


def _with_defaults(parts: list[Control], table: type[Table]) -> list[Control]:
    for part in parts:
        if part["kind"] == "group":
            _with_defaults(part["parts"], table)
        elif (field := table.model_fields.get(part["key"])) and not field.is_required():
            part |= {} if field.default is None else {"default": field.default}
    return parts
