"""An admin whose every write is read back, and rolled back if it broke the game."""

from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager
from typing import Any, cast

from django.contrib import messages
from django.db import transaction
from django.db.models import Model, QuerySet
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.utils.translation import gettext as _

from cardbase.accounts.admin_site import ModelAdmin
from cardbase.catalogue.admin.forms import GameDataForm
from cardbase.catalogue.models import Game, Wording
from cardbase.catalogue.models.games import revise
from cardbase.catalogue.snapshots import soundness
from cardbase.catalogue.snapshots.definitions import read_definition
from cardbase.core.problems import describe_problem
from rules import InputError, Problem

_REFUSAL = "cardbase.refusal"


class GameDataAdmin(ModelAdmin):
    form = GameDataForm
    show_full_result_count = False

    def get_form(self, request: HttpRequest, *args: Any, **options: Any) -> Any:
        form = cast(type[GameDataForm], super().get_form(request, *args, **options))
        form.refusal = request.META.get(_REFUSAL, [])  # The class is made anew for each request.
        return form

    def changeform_view(self, request: HttpRequest, *args: Any, **options: Any) -> HttpResponse:
        try:
            return super().changeform_view(request, *args, **options)
        except InputError as error:
            # Django has rolled back. The second time, the form fails and shows what was typed.
            request.META[_REFUSAL] = [describe_problem(each) for each in error.problems]
            return super().changeform_view(request, *args, **options)

    def save_model(self, request: HttpRequest, obj: Model, form: Any, change: bool) -> None:
        with _keeping_readable([obj]):
            obj.save()

    def delete_model(self, request: HttpRequest, obj: Model) -> None:
        with _keeping_readable([obj]):
            obj.delete()

    def delete_queryset(self, request: HttpRequest, queryset: QuerySet[Any]) -> None:
        with _keeping_readable(queryset):
            queryset.delete()

    def delete_view(self, request: HttpRequest, *args: Any, **options: Any) -> HttpResponse:
        return _or_refusal(super().delete_view, request, *args, **options)

    def changelist_view(self, request: HttpRequest, *args: Any, **options: Any) -> HttpResponse:
        return _or_refusal(super().changelist_view, request, *args, **options)


def _or_refusal(
    view: Callable[..., HttpResponse], request: HttpRequest, *args: Any, **options: Any
) -> HttpResponse:
    if request.method != "POST":
        return view(request, *args, **options)
    try:
        with transaction.atomic():
            return view(request, *args, **options)
    except InputError as error:
        for problem in error.problems:
            text = _("Nothing was deleted. %(problem)s") % {"problem": describe_problem(problem)}
            messages.error(request, text)
        return redirect(request.get_full_path())


@contextmanager
def _keeping_readable(rows: Iterable[Any]) -> Iterator[None]:
    rows = list(rows)
    games = Game.objects.filter(pk__in={_game_id(row) for row in rows})
    revise(games.values_list("pk", flat=True))  # First, so that other writers wait their turn.
    known_before = {game.pk: _KnownTerms(game) for game in games}
    yield
    for game in Game.objects.filter(pk__in={_game_id(row) for row in rows} | set(known_before)):
        soundness.check_readable(game)
        soundness.check_examples(game)
        # An open list takes any name, so a rule would silently stop matching.
        if game.pk in known_before and (lost := known_before[game.pk].lost_in(game)):
            raise InputError(Problem("term_in_rule", {"name": name}, key=key) for key, name in lost)


class _KnownTerms:
    """The terms that a game has before a write, and that a rule or a card's allowance names."""

    def __init__(self, game: Game) -> None:
        try:
            self.in_rules = {use for use, found in soundness.terms_in_rules(game) if found}
            self.on_cards = soundness.terms_in_allowances(game)
        except InputError:  # The write may be what mends the game.
            self.in_rules, self.on_cards = set(), set()

    def lost_in(self, game: Game) -> list[tuple[str, str]]:
        uses, definition = soundness.terms_in_rules(game), read_definition(game)
        return [use for use, found in uses if not found and use in self.in_rules] + [
            (key, name)
            for key, field, name in sorted(self.on_cards)
            if not soundness.has_term(definition, field, name)
        ]


def _game_id(row: Any) -> int | None:
    if isinstance(row, Game):
        return row.pk
    return row.card.game_id if isinstance(row, Wording) else row.game_pk
