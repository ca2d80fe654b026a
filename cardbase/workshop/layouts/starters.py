"""The gallery of layouts to start from, each drawn with one of the game's own cards."""

from base64 import b64encode
from contextlib import suppress

import tomlkit
from django.http import HttpRequest, HttpResponse, JsonResponse
from django.utils.translation import gettext_lazy as _
from django.views.decorators.http import require_POST

from cardbase.catalogue.models import Game
from cardbase.catalogue.snapshots import snapshot_of
from cardbase.core.rates import costly
from cardbase.printing.layout.reading import FORMAT_VERSION, parse_layout
from cardbase.printing.layout.starters import CLASSIC, starter_tables
from cardbase.printing.press import Press
from cardbase.workshop.guard import editors_only
from cardbase.workshop.layouts.posted import posted_draft
from cardbase.workshop.layouts.samples import find_sample
from rules import InputError

LABELS = {
    CLASSIC: _("Classic"),
    "full-art": _("Full art"),
    "text-only": _("Text only"),
    "prototype": _("Plain prototype"),
    "landscape": _("Landscape"),
}
_FACE_WIDTH = 420


@costly
@editors_only
@require_POST
def layout_starters(request: HttpRequest, game: Game) -> HttpResponse:
    draft, snapshot = posted_draft(request), snapshot_of(game)
    layout, definition = snapshot.layout, snapshot.game
    with suppress(InputError):
        layout = parse_layout(draft["toml"], definition)
    card = find_sample(snapshot.pool, draft["sample"], "").card
    texts = [str(each.get("text") or "") for each in snapshot.pool.cards]
    head = {"format_version": FORMAT_VERSION, "width": layout.width, "height": layout.height}
    starters = []
    for name, label in LABELS.items():
        tables = starter_tables(name, definition, texts, (layout.width, layout.height))
        own = parse_layout(tomlkit.dumps(head | tables), definition)
        face = Press(definition, own, snapshot.read_file).image(card, None, _FACE_WIDTH)
        image = f"data:image/webp;base64,{b64encode(face).decode()}"
        starters.append({"label": label, "image": image, "tables": tables})
    return JsonResponse({"starters": starters})
