"""Records a print once someone has its file, and not when it is made."""

import logging
from dataclasses import asdict
from typing import Any

from django.db import DatabaseError
from django.dispatch import receiver
from django.utils.translation import gettext as _

from cardbase.catalogue.models import Game
from cardbase.core.coordination import lock
from cardbase.jobs.state import Job, file_fetched
from decks.printing.choosing import Selection
from decks.printing.history import Printed, PrintHistory
from decks.printing.options import PDF
from rules import InputError, Problem

Receipt = dict[str, Any]

_RECEIPT = "receipt.json"

_logger = logging.getLogger(__name__)


def receipt_for(selection: Selection, history: PrintHistory) -> Receipt:
    """Say what to remember of a print. Only sheets count, and a repeat adds nothing."""
    order, links = selection.order, selection.snapshot.pool.links
    parts = selection.parts if order.form == PDF and not order.again else ()
    return {
        "history": asdict(history),
        "game": selection.game.pk,
        "offset": (order.sheet.offset_x, order.sheet.offset_y) if order.sets_offset else None,
        "parts": [Printed.of(links, p.subject, p.wanted, p.copies) for p in parts if p.copies],
    }


def remember(receipt: Receipt) -> None:
    history = PrintHistory(**receipt["history"])
    if receipt["offset"]:
        history.keep_offset(*receipt["offset"])
    history.keep_print(Game(pk=receipt["game"]), (Printed(*part) for part in receipt["parts"]))


def take_back(selection: Selection, history: PrintHistory) -> str:
    """Forget the last print of what is chosen, and say so. Raises InputError if none is known."""
    if not history.take_back(selection.game, [part.subject for part in selection.parts]):
        raise InputError(Problem("no_last_print"))
    return _("Your last print was taken back, so its cards count as not printed.")


def remember_when_fetched(job: Job, receipt: Receipt) -> None:
    job.records.write_json(_RECEIPT, receipt)


@receiver(file_fetched)
def _remember_fetched(job: Job, **_signal: object) -> None:
    """Only the first fetch counts, so that an old file does not undo what came after it."""
    with lock("receipt", job.id):
        if not (receipt := job.records.read_json(_RECEIPT)):
            return
        job.records.remove(_RECEIPT)
    try:
        remember(receipt)
    except DatabaseError as error:  # The file is good all the same.
        _logger.error("The print %r was not recorded: %s", job.title, error)
