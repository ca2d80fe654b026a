"""The list of a game's cards, and the form of one."""

from base64 import b64encode

from django.contrib import messages
from django.core.paginator import Paginator
from django.http import Http404, HttpRequest, HttpResponse, JsonResponse
from django.shortcuts import redirect, render
from django.utils.translation import gettext as _
from django.views.decorators.http import require_http_methods, require_POST, require_safe

from cardbase.catalogue.lookups import get_card
from cardbase.catalogue.models import Game
from cardbase.catalogue.snapshots import editor_snapshot_of
from cardbase.catalogue.wording.labels import value_text
from cardbase.core.problems import describe_problem
from cardbase.core.rates import picture
from cardbase.workshop.cards.comparison import contrasts
from cardbase.workshop.cards.drafts import CardDraft
from cardbase.workshop.editing import editing
from cardbase.workshop.guard import editors_only
from rules import Card, InputError

PAGE_SIZE = 50
FACE_WIDTH = 720
_MOST_SUGGESTED_TERMS = 1000


@editors_only
@require_safe
def card_list(request: HttpRequest, game: Game) -> HttpResponse:
    snapshot, query = editor_snapshot_of(game), request.GET.get("q", "")
    pool = snapshot.pool
    found: list[Card] = []
    errors = []
    try:
        found = list(pool.search(query))
    except InputError as error:
        errors = [describe_problem(problem) for problem in error.problems]
    page = Paginator(found, PAGE_SIZE).get_page(request.GET.get("page"))
    rows = [
        (card, pool.names.label(card), value_text(pool.game, "type", card.get("type")))
        for card in page
    ]
    context = {"game": game, "query": query, "errors": errors, "page": page, "rows": rows}
    retired = sum(card.retired for card in pool.cards)
    return render(request, "workshop/cards/list.html", context | {"retired": retired})


@editors_only
@require_http_methods(["GET", "HEAD", "POST"])
def card_form(request: HttpRequest, game: Game, card_id: int | None = None) -> HttpResponse:
    snapshot = editor_snapshot_of(game)
    card = None if card_id is None else get_card(game, snapshot, card_id)
    if request.method != "POST":
        if card and card.id != card_id:
            return redirect("workshop:edit_card", game.slug, card.id)
        return _form_page(request, game, CardDraft(snapshot.pool, card))
    draft = CardDraft(snapshot.pool, card, request.POST)
    if not draft.check():
        return _form_page(request, game, draft)
    with editing(game) as edit:
        sound = True
        if edit.revision != snapshot.revision:  # Somebody saved while the draft was checked.
            pool = edit.read_pool()
            if card and card.id not in pool.by_id:
                raise Http404
            draft = CardDraft(pool, pool.by_id[card.id] if card else None, request.POST)
            sound = draft.check()
        saved_id = draft.save(edit) if sound else None
    if saved_id is None:
        return _form_page(request, game, draft)
    done = _("Saved %(name)s.") if edit.changed else _("Nothing about %(name)s has changed.")
    messages.success(request, done % {"name": draft.as_card().name})
    if "another" in request.POST:
        return redirect("workshop:new_card", game.slug)
    return redirect("workshop:edit_card", game.slug, saved_id)


@picture
@editors_only
@require_POST
def live_face(request: HttpRequest, game: Game, card_id: int | None = None) -> HttpResponse:
    """The face of the card as its form now has it. Nothing is saved."""
    snapshot = editor_snapshot_of(game)
    saved = None if card_id is None else get_card(game, snapshot, card_id)
    draft = CardDraft(snapshot.pool, saved, request.POST)
    card, shown = draft.as_card(), request.POST.get("shown")
    printing = next((draft.as_printing(f) for f in draft.kept_forms if f.prefix == shown), None)
    warnings = [
        f"{field.label}: {error}"
        for form in (draft.form, *draft.kept_forms)
        for field in form
        for error in field.errors
        if field.data
    ]
    warnings += map(describe_problem, snapshot.press.face(card, printing).problems)
    image = b64encode(snapshot.press.image(card, printing, FACE_WIDTH)).decode()
    return JsonResponse({"image": f"data:image/webp;base64,{image}", "warnings": warnings})


def _form_page(request: HttpRequest, game: Game, draft: CardDraft) -> HttpResponse:
    snapshot, definition = editor_snapshot_of(game), draft.pool.game
    context = {
        "game": game,
        "draft": draft,
        "card": draft.card,
        "name": draft.pool.names.label(draft.card) if draft.card else _("New card"),
        "refused": any(form.errors for form in (draft.form, *draft.kept_forms)),
        "face_height": round(FACE_WIDTH * snapshot.layout.height / snapshot.layout.width),
        "face_width": FACE_WIDTH,
        "terms": [
            (field, known.terms[:_MOST_SUGGESTED_TERMS])
            for field, known in definition.terms.items()
        ],
    }
    if draft.outdated and draft.card:
        context["contrasts"] = contrasts(definition, draft.card, draft.as_card())
    return render(request, "workshop/cards/form.html", context)
