"""The forms of a game's formats, with the menus of a rule's sentence."""

from django.utils.translation import gettext as _

from cardbase.workshop.controls import Control, control, group, translations


def formats() -> Control:
    rules = control(
        "table",
        "rules",
        _("Rules"),
        parts=_rule(),
        add=_("Add a rule"),
        new={"zone": "main", "min": 1},
        said="rules",
    )
    aim = _("A number of copies, or a share such as 60%.")
    shape = control(
        "pairs",
        "shape",
        _("Completed decks aim for"),
        name=control("query", "", _("Cards")),
        value=control("amount", "", _("How many"), aim, required=True),
        new="50%",
    )
    details = [
        control("text", "name", _("Name")),
        translations("names", _("Name")),
        control("prose", "description", _("Description")),
        control("choice", "extends", _("It starts from the rules of"), choices="formats"),
        shape,
    ]
    return control(
        "table",
        "formats",
        _("Formats"),
        _("A format is a set of deck rules. New decks get the first."),
        parts=[rules, control("inherited", "rules", ""), group(_("About this format"), details)],
        add=_("Add a format"),
        named="name",
        implied={"open": {"name": "Open"}},
        unfolded=True,
    )


def _rule() -> list[Control]:
    severities = [("error", _("Makes a deck illegal")), ("warning", _("Only a warning"))]
    timing = [
        _condition("when", _("Only while the deck holds…")),
        _condition("unless", _("Unless the deck holds…")),
        control("date", "from", _("First day")),
        control("date", "until", _("Last day")),
    ]
    wording = [
        control("text", "label", _("Name")),
        translations("names", _("Name")),
        control("choice", "severity", _("Breaking it"), choices=severities, default="error"),
        control("prose", "sentence", _("Your own sentence")),
        translations("sentences", _("Your own sentence")),
        control("text", "source", _("Source"), _("“ours” marks it as an assumption.")),
    ]
    allowances = control(
        "list",
        "allow",
        _("Every copy needs a place in one of these"),
        parts=[control("allowance", "", _("Cards"), words=_allowance_words())],
        add=_("Add an allowance"),
        new="has:name",
        plain=True,
        having="allow",
    )
    return [
        control("sentence", "", _("The rule"), words=_sentence_words()),
        control("query", "require", _("That match"), **_IN_DECK, required=True, having="require"),
        allowances,
        control("query", "cards", _("Among"), **_IN_DECK, lacking="value"),
        control("number", "having", _("Count a value only from so many copies"), having="distinct"),
        control(
            "flag",
            "every",
            _("Also ask for the cards that the deck lacks"),
            only={"per": ["card"]},
        ),
        group(_("Several zones"), [control("several", "zone", _("Zones"), choices="zones")]),
        group(_("When it applies"), timing),
        group(_("Name and wording"), wording),
    ]


_IN_DECK: Control = {"references": True}


def _condition(key: str, label: str) -> Control:
    parts = [
        control("number", "min", _("At least"), min=1, default=1),
        control("query", "cards", _("Of these cards"), **_IN_DECK),
        control("several", "zone", _("In"), _("None ticked means anywhere."), choices="zones"),
    ]
    return group(label, parts, key, short="cards")


def _sentence_words() -> dict[str, object]:
    """A menu's entry with [field] is offered once for each field that suits it."""
    return {
        "zone": _("Part of the deck"),
        "whole": _("The whole deck"),
        "verb": _("What it must do"),
        "verbs": {
            "min": _("has at least"),
            "max": _("has at most"),
            "exactly": _("has exactly"),
            "between": _("has between"),
            "require": _("has only cards"),
            "share": _("has cards that all share"),
            "allow": _("has only what is allowed"),
            "measure": _("is only measured, for other rules"),
        },
        "amount": _("How many"),
        "upper": _("And at most"),
        "and": _("and"),
        "measure": _("Of what"),
        "measures": {
            "count": _("cards"),
            "per": _("of each [field]"),
            "distinct": _("different: [field]"),
            "sum": _("in total: [field]"),
            "highest": _("as its highest: [field]"),
            "span": _("from lowest to highest: [field]"),
            "value": _("as the result of a sum"),
        },
        "card": _("Card"),
        "field": _("Field"),
        "within": _("Within"),
        "overall": _("over all"),
        "each": _("within each [field]"),
        "value": _("The sum"),
        "insert": _("or a number from the deck…"),
        "ofZone": _("[field] of [zone]"),
        "ofRule": _("what “[rule]” measures"),
        "ofGroup": _("the card's own [field]"),
    }


def _allowance_words() -> dict[str, str]:
    return {
        "source": _("Allowed by"),
        "query": _("These cards"),
        "cell": _("The list in [field] of [zone]"),
        "limit": _("Most copies"),
        "any": _("any number"),
    }
