"""Draws the faces of changed games while the site is idle, so that visitors find them ready."""

import logging
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from itertools import islice
from pathlib import Path
from threading import Event, Thread

from django.conf import settings
from django.db import DatabaseError, connections

from cardbase.catalogue.cards.faces import face_image, is_drawn
from cardbase.catalogue.models import Game
from cardbase.catalogue.snapshots import snapshot_of
from cardbase.core.files.atomic import write_atomic
from rules import InputError

_WIDTHS = (360, 560)  # What a grid asks for on a desktop, and on a phone.
_QUIET_SECONDS = 3

_logger = logging.getLogger(__name__)


@contextmanager
def drawing_ahead(idle_seconds: Callable[[], float]) -> Iterator[None]:
    """Watch the games' revisions, since a command imports in another process."""
    stopped = Event()

    def watch() -> None:
        while not stopped.wait(_QUIET_SECONDS):
            with suppress(DatabaseError):  # Pages report that.
                draw_ahead(lambda: idle_seconds() >= _QUIET_SECONDS and not stopped.is_set())
            connections.close_all()

    if settings.LIMITS.faces_drawn_ahead:
        Thread(target=watch, name="drawing-ahead", daemon=True).start()
    try:
        yield
    finally:
        stopped.set()


def draw_ahead(may_go_on: Callable[[], bool]) -> None:
    """Draw one face at a time, the newest game's first. A later call goes on from there."""
    for pk, revision in Game.objects.order_by("-pk").values_list("pk", "revision"):
        if not may_go_on():
            return
        record = Path(settings.CACHE_DIR) / "drawn-ahead" / str(pk)
        with suppress(OSError):  # Faces could not be kept on a full disk either.
            if not record.exists() or record.read_bytes() != revision.encode():
                write_atomic(record, b"unfinished")
                if _finish_game(pk, may_go_on):
                    write_atomic(record, revision.encode())


def _finish_game(pk: int, may_go_on: Callable[[], bool]) -> bool:
    """Draw a game's missing faces. Gives False if it had to stop."""
    try:
        snapshot = snapshot_of(Game.objects.get(pk=pk))
        most = settings.LIMITS.faces_drawn_ahead
        cards = list(islice(snapshot.pool.search(), -(-most // len(_WIDTHS))))
        for width, card in [(width, card) for width in _WIDTHS for card in cards][:most]:
            if not may_go_on():
                return False
            if not is_drawn(snapshot.face_key(card), width):
                face_image(snapshot, card, None, width)
    except DatabaseError:
        raise
    except (InputError, Game.DoesNotExist):  # Its pages say what is wrong.
        pass
    except Exception:
        _logger.exception("The faces of game %s could not be drawn ahead", pk)
    return True
