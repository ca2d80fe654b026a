"""One page takes a pasted or uploaded list, previews it, and saves it."""

import secrets
from dataclasses import replace
from typing import Any

from django.conf import settings
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils.translation import gettext as _
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_http_methods

import rules
from cardbase.catalogue.access import get_game
from cardbase.catalogue.models import Game
from cardbase.catalogue.snapshots import snapshot_of
from cardbase.catalogue.wording.verdicts import describe_unknown
from cardbase.core.files.decoding import decode
from cardbase.core.problems import describe_problem
from decks.access import get_own_deck, keeper_of_new_deck, own_decks
from decks.display.outline import Outline
from decks.files import importing
from decks.files.reading import read_deck_file
from decks.models import NAME_LENGTH, Deck
from decks.store.checking import check_contents, contents_of

_MOST_DOUBTS_SHOWN = 200  # Each is a field, and a request may have only so many.


@require_http_methods(["GET", "HEAD", "POST"])
@never_cache
def as_new(request: HttpRequest, slug: str) -> HttpResponse:
    return _ImportPage(request, get_game(request.user, slug), None).respond()


@require_http_methods(["GET", "HEAD", "POST"])
@never_cache
def into(request: HttpRequest, public_id: str) -> HttpResponse:
    deck = get_own_deck(request, public_id)
    return _ImportPage(request, deck.game, deck).respond()


class _ImportPage:
    """Nothing is stored before the last step: the list travels in the form."""

    def __init__(self, request: HttpRequest, game: Game, target: Deck | None) -> None:
        self.request, self.game, self.target = request, game, target
        self.snapshot = snapshot_of(game)
        self.pool = self.snapshot.pool
        self.text = request.POST.get("text", "").replace("\r\n", "\n")
        self.format = target.format if target else request.POST.get("format", "")
        # A format that the page itself selected last time was not asked for.
        self.asked = "" if self.format == request.POST.get("offered") else self.format
        self.replace = request.POST.get("mode") == "replace"
        self.notices: list[rules.Problem] = []
        self.preview: dict[str, Any] = {}

    def respond(self) -> HttpResponse:
        if self.request.method != "POST":
            return self._page()
        try:
            read = self._read()
            doubts = list(importing.find_doubts(self.pool, read, self.request.POST))
            contents = importing.mend(self.pool, read, doubts)
            self.preview = self._preview(contents, doubts)
            # A file that was chosen at the last moment has not been previewed yet.
            if "save" in self.request.POST and not self.request.FILES:
                return redirect(self._save(contents))
        except rules.InputError as error:
            return self._page(error.problems)
        return self._page()

    def _read(self) -> rules.Deck:
        if upload := self.request.FILES.get("file"):
            limit = settings.LIMITS.decklist_bytes
            try:
                if (upload.size or 0) > limit:
                    raise rules.InputError(rules.Problem("file_too_large", {"limit": limit}))
                self.text, self.notices = decode(upload.read())
            except rules.InputError as error:
                raise error.at(file=upload.name) from None
        on = self.target.as_of if self.target else None
        deck, notices = read_deck_file(self.pool, self.text.encode(), format=self.asked, on=on)
        self.notices += notices
        if not (deck.entries or deck.unknown or deck.considering):
            raise rules.InputError(rules.Problem("list_empty"))
        return deck

    def _preview(self, contents: rules.Deck, doubts: list[importing.Doubt]) -> dict[str, Any]:
        target, outcome = self.target, contents
        if target and not self.replace:
            outcome = importing.combine(contents_of(target, self.pool), contents)
        elif not target:
            # Now and not at saving, so that both clicks of a double click come from one visitor.
            keeper_of_new_deck(self.request)
        if target:
            self.format = importing.format_after(target, contents, replace=self.replace)
        else:
            self.format = self.asked or contents.format
        on = target.as_of if target else None
        checked = check_contents(self.snapshot, outcome, self.format, on)
        shown = [
            {
                "doubt": doubt,
                "message": describe_unknown(replace(doubt.line, suggestions=())),
                "cards": [(id, self.pool.names.label(card)) for id, card in doubt.cards.items()],
            }
            for doubt in doubts[:_MOST_DOUBTS_SHOWN]
        ]
        return {
            "outline": Outline(checked),
            "title": contents.title[:NAME_LENGTH],
            "listed_format": self.pool.game.formats.get(contents.format),
            "offered": "" if self.asked else checked.format.id,
            "notes": contents.notes,
            "considering": [(e.count, self.pool.names.label(e.card)) for e in outcome.considering],
            "doubts": shown,
            "more_doubts": len(doubts) - len(shown),
        }

    def _save(self, contents: rules.Deck) -> Deck:
        request = self.request
        # Going back and saving something else is a new change, although its token is the same.
        fields = sorted(item for item in request.POST.items() if item[0] != "csrfmiddlewaretoken")
        key = importing.digest(*map(str, fields))
        if self.target:
            return importing.import_into(self.target, contents, key, replace=self.replace)
        name = request.POST.get("name", "").replace("\0", "").strip() or contents.title
        named = replace(contents, title=name[:NAME_LENGTH] or _("Imported deck"))
        keeper = keeper_of_new_deck(request)
        own = own_decks(request)
        return importing.import_as_new(keeper, own, self.game, self.format, named, key)

    def _page(self, problems: tuple[rules.Problem, ...] = ()) -> HttpResponse:
        context = {
            **self.preview,
            "game": self.game,
            "snapshot": self.snapshot,
            "target": self.target,
            "text": self.text,
            "name": self.request.POST.get("name", ""),
            "name_length": NAME_LENGTH,
            "replace": self.replace,
            "token": secrets.token_urlsafe(12),
            "errors": list(map(describe_problem, problems)),
            "notices": list(map(describe_problem, self.notices)),
        }
        return render(
            self.request, "decks/files/import.html", context, status=422 if problems else 200
        )
