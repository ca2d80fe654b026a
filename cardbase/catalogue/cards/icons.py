"""Shows the codes in a card's text on a page, as its face draws them."""

from functools import cache

from django.urls import reverse
from django.utils.html import escape, format_html, format_html_join
from django.utils.safestring import SafeString

from cardbase.catalogue.snapshots import Snapshot
from cardbase.printing.art.figures import figures, icon
from cardbase.printing.drawing.colors import BLACK, WHITE
from cardbase.printing.drawing.paths import to_svg
from cardbase.printing.drawing.steps import Paint


def with_icons(text: str, snapshot: Snapshot) -> SafeString:
    """Escape text, and put an icon or a roundel in place of each code."""
    pattern = snapshot.layout.codes.pattern
    parts = enumerate(pattern.split(text) if pattern else [text])
    return SafeString(
        "".join(_code(part, snapshot) if n % 2 else escape(part) for n, part in parts)
    )


def _code(code: str, snapshot: Snapshot) -> SafeString:
    shown = snapshot.layout.codes.icon(code)
    # Copying, finding and screen readers get the code as it was typed.
    typed = format_html('<span class="visually-hidden">{}</span>', code)
    if shown.letters:
        html = '<span class="roundel" title="{}" data-letters="{}">{}</span>'
        return format_html(html, code, shown.letters, typed)
    if shown.source in figures():
        picture = _figure(shown.source)
    elif stored_name := snapshot.stored_name(shown.source):
        url = reverse("catalogue:art", args=[snapshot.game.slug, stored_name])
        picture = format_html('<img src="{}" alt="">', url)
    else:
        return escape(code)
    return format_html('<span class="text-icon" title="{}">{}{}</span>', code, picture, typed)


@cache
def _figure(name: str) -> SafeString:
    steps = icon(name, 0, 0, 100, BLACK, WHITE).steps
    paths = (
        ("ink" if step.stroke == BLACK else "ground", step.line, to_svg(step.path))
        for step in steps
        if isinstance(step, Paint)
    )
    drawn = format_html_join("", '<path class="{}" stroke-width="{}" d="{}"/>', paths)
    return format_html('<svg viewBox="-56 -56 112 112" aria-hidden="true">{}</svg>', drawn)
