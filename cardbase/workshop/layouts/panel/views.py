"""What the panel starts from, and the files that it brings and removes."""

from io import BytesIO
from typing import Any

from django.http import HttpRequest, HttpResponse, JsonResponse
from django.views.decorators.http import require_POST

from cardbase.catalogue.models import Game
from cardbase.catalogue.snapshots import snapshot_of
from cardbase.catalogue.wording.labels import field_label
from cardbase.core.problems import describe_problem
from cardbase.printing.text.codes import name_in
from cardbase.workshop.guard import editors_only
from cardbase.workshop.layouts import files
from cardbase.workshop.layouts.codes import used_codes
from cardbase.workshop.layouts.new_boxes import new_boxes
from cardbase.workshop.layouts.panel import names
from cardbase.workshop.layouts.panel.sections import box_controls, layout_controls
from cardbase.workshop.layouts.posted import posted_draft
from rules import InputError

_OPAQUE = 250


def panel_opening(game: Game) -> dict[str, Any]:
    snapshot = snapshot_of(game)
    kinds = [(kind, each["label"]) for kind, each in new_boxes(snapshot).items()]
    return {
        "box": box_controls(kinds),
        "sections": layout_controls(),
        "fields": [(name, field_label(field)) for name, field in snapshot.game.fields.items()],
        "figures": names.figure_names(),
        "files": files.list_files(game),
        "codes": [
            {"code": each.code, "name": name_in(each.code).lower(), "cards": each.cards}
            for each in used_codes(snapshot.pool, snapshot.layout)
        ],
    }


@editors_only
@require_POST
def layout_files(request: HttpRequest, game: Game) -> HttpResponse:
    draft, added = posted_draft(request), []
    try:
        if draft["remove"]:
            files.remove_file(game, draft["remove"], draft["toml"])
        else:
            added = files.add_posted_files(request, game)
    except InputError as error:
        return JsonResponse({"refused": list(map(describe_problem, error.problems))}, status=400)
    read = snapshot_of(game).read_file
    described = [{"path": path, "hasWindow": _has_window(path, read(path))} for path in added]
    return JsonResponse({"added": described, "files": files.list_files(game)})


def _has_window(path: str, data: bytes | None) -> bool:
    """Whether art would show through a frame, other than at its rounded corners."""
    from PIL import Image

    if not data or not path.startswith(files.FOLDERS["frames"]):
        return False
    alpha = Image.open(BytesIO(data)).convert("RGBA").getchannel("A")
    x, y = alpha.width // 8, alpha.height // 8
    return any(alpha.crop((x, y, alpha.width - x, alpha.height - y)).histogram()[:_OPAQUE])
