"""What the panel calls the shapes, patterns, shades, scenes and figures."""

from django.utils.translation import gettext as _
from django.utils.translation import pgettext

from cardbase.printing.art.figures import figures

Choices = list[tuple[str, str]]


def shapes() -> Choices:
    return [
        ("rectangle", _("Rectangle")),
        ("bevelled", _("Bevelled")),
        ("scooped", _("Scooped")),
        ("circle", _("Circle")),
        ("diamond", _("Diamond")),
        ("hexagon", _("Hexagon")),
        ("pointed", _("Pointed")),
        ("ribbon", _("Ribbon")),
        ("shield", _("Shield")),
        ("arch", _("Arch")),
        ("seal", _("Seal")),
    ]


def patterns() -> Choices:
    return [
        ("lattice", _("Lattice")),
        ("stripes", _("Stripes")),
        ("rings", _("Rings")),
        ("honeycomb", _("Honeycomb")),
        ("meander", _("Meander")),
    ]


def shades() -> Choices:
    return [
        ("card-deep", _("The card's, deep")),
        ("card-dark", _("The card's, dark")),
        ("card", _("The card's own")),
        ("card-light", _("The card's, light")),
        ("card-pale", _("The card's, pale")),
    ]


def scenes() -> Choices:
    return [
        ("mountains", _("Mountains")),
        ("forest", _("Forest")),
        ("hills", _("Hills")),
        ("sea", _("Sea")),
        ("city", _("City")),
        ("emblem", _("Emblem")),
        ("sigil", pgettext("a scene of generated art", "Sigil")),
    ]


def figure_names() -> Choices:
    """A figure goes by the name that a designer types between braces."""
    return [(name, name) for name in sorted(figures())]
