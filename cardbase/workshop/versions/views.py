"""The list of a game's earlier versions, and the page that shows and restores one."""

from base64 import b64encode
from typing import Any

from django.contrib import messages
from django.core.paginator import Paginator
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.utils.translation import gettext as _
from django.views.decorators.http import require_http_methods, require_safe

from cardbase.catalogue.models import Game
from cardbase.catalogue.snapshots import Snapshot, snapshot_of
from cardbase.core.problems import describe_problem
from cardbase.core.rates import costly
from cardbase.printing.layout.reading import parse_layout
from cardbase.printing.press import Press
from cardbase.workshop.definition import drafts as definitions
from cardbase.workshop.definition.renames import Rename, with_later_names
from cardbase.workshop.guard import editors_only
from cardbase.workshop.layouts import drafts as layouts
from cardbase.workshop.layouts.samples import find_sample
from cardbase.workshop.models import EarlierVersion
from cardbase.workshop.reviewing import ChangedMeanwhileError, changed_lines
from cardbase.workshop.versions.differences import changed_parts
from cardbase.workshop.versions.keeping import DEFINITION, LAYOUT, Texts, current_texts
from rules import InputError

_PAGE_SIZE = 20
_FACE_WIDTH = 500


@editors_only
@require_safe
def versions_page(request: HttpRequest, game: Game) -> HttpResponse:
    of = LAYOUT if request.GET.get("of") == LAYOUT else DEFINITION
    versions = game.earlier_versions.filter(of=of)
    page = Paginator(versions, _PAGE_SIZE).get_page(request.GET.get("page"))
    shown = list(page)
    newer = versions.filter(pk__gt=shown[0].pk).last() if shown else None
    texts = [_texts(newer) if newer else current_texts(game, of), *map(_texts, shown)]
    rows = list(zip(shown, map(changed_parts, texts[1:], texts), strict=True))
    context = {"game": game, "of": of, "page": page, "rows": rows}
    return render(request, "workshop/versions/list.html", context)


@costly
@editors_only
@require_http_methods(["GET", "HEAD", "POST"])
def version_page(request: HttpRequest, game: Game, version_id: int) -> HttpResponse:
    """A layout is restored here. A definition goes to the review that any change to it gets."""
    version = get_object_or_404(game.earlier_versions, pk=version_id)
    status = 200
    if request.method == "POST" and version.of == LAYOUT:
        try:
            if version.text != game.layout:
                layouts.save_draft(game, version.text, request.POST.get("base", ""))
        except ChangedMeanwhileError:
            status = 409
        except InputError:
            status = 400
        else:
            messages.success(request, _("Restored. What it replaced is now an earlier version."))
            return redirect("workshop:layout", game.slug)
    now = current_texts(game, version.of)
    context = {
        "game": game,
        "version": version,
        "conflict": status == 409,
        "text_changes": changed_lines(now.text, version.text),
        "prose_changes": changed_lines(now.how_to_play, version.how_to_play),
        **(_layout_context if version.of == LAYOUT else _definition_context)(game, version),
    }
    return render(request, "workshop/versions/version.html", context, status=status)


def _texts(version: EarlierVersion) -> Texts:
    return Texts(version.text, version.how_to_play)


def _definition_context(game: Game, version: EarlierVersion) -> dict[str, Any]:
    since = game.earlier_versions.filter(of=DEFINITION, pk__gte=version.pk)
    made = (Rename(*each) for later in reversed(since) for each in later.renames)
    text = with_later_names(version.text, list(made))
    return {"base": definitions.fingerprint(game), "toml": text}


def _layout_context(game: Game, version: EarlierVersion) -> dict[str, Any]:
    snapshot = snapshot_of(game)
    try:
        faces = [_face(snapshot, version.text), _face(snapshot, game.layout)]
    except InputError as error:
        return {"mistakes": list(map(describe_problem, error.problems))}
    return {"base": layouts.fingerprint(game), "faces": faces}


def _face(snapshot: Snapshot, layout: str) -> str:
    press = Press(snapshot.game, parse_layout(layout, snapshot.game), snapshot.read_file)
    image = press.image(find_sample(snapshot.pool, "", "").card, None, _FACE_WIDTH)
    return f"data:image/webp;base64,{b64encode(image).decode()}"
