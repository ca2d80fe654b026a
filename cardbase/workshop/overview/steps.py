"""What a game still lacks, each with the page where it is done."""

from collections.abc import Iterator
from typing import NamedTuple

from django.urls import reverse
from django.utils.translation import gettext as _
from django.utils.translation import ngettext

from cardbase.catalogue.models import Game
from cardbase.catalogue.snapshots import Snapshot
from cardbase.workshop.art.views import has_picture
from rules.analysis.lint import run_check


class Step(NamedTuple):
    done: bool
    sentence: str
    action: str
    address: str


def next_steps(game: Game, snapshot: Snapshot) -> Iterator[Step]:
    def at(name: str, tab: str = "") -> str:
        return reverse(f"workshop:{name}", args=[game.slug]) + tab

    cards, definition = snapshot.pool.search(), snapshot.game
    if not cards:
        yield Step(False, _("The game has no cards yet."), _("Import a sheet"), at("import"))
    if any(format.rules for format in definition.formats.values()):
        yield Step(True, _("The game has deck rules."), _("Change them"), at("definition"))
    else:
        sentence = _("There are no deck rules yet, so every deck is legal.")
        yield Step(False, sentence, _("Add a rule"), at("definition"))
    pictured = (
        c for c in cards if c.printings and all(has_picture(snapshot, p) for p in c.printings)
    )
    if lacking := len(cards) - sum(1 for _card in pictured):
        pattern = ngettext("%(count)s card has no art.", "%(count)s cards have no art.", lacking)
        yield Step(False, pattern % {"count": lacking}, _("Add pictures"), at("art"))
    elif cards:
        yield Step(True, _("Every card has art."), _("See the pictures"), at("art"))
    if failed := sum(bool(run_check(snapshot.pool, each).failing) for each in definition.checks):
        pattern = ngettext("%(count)s design check fails.", "%(count)s design checks fail.", failed)
        yield Step(False, pattern % {"count": failed}, _("See the report"), at("report"))
    if game.layout:
        yield Step(True, _("The cards have a layout of their own."), _("Change it"), at("layout"))
    else:
        yield Step(False, _("The cards have the default layout."), _("Design one"), at("layout"))
    if not definition.setup:
        sentence = _("The game has no set-up, so nobody can deal a hand.")
        yield Step(False, sentence, _("Give the size of a hand"), at("definition", "#setup"))
    if not game.how_to_play.strip():
        sentence = _("Nothing tells players how to play.")
        yield Step(False, sentence, _("Write it"), at("definition", "#about"))
    if game.private:
        sentence = _("Only editors and playtesters can see the game.")
        yield Step(game.playtesters.exists(), sentence, _("Invite people"), at("people"))
