"""A table as the JSON that its page draws."""

from typing import Any

from cardbase.catalogue.cards.links import face_urls
from cardbase.catalogue.snapshots import Snapshot, snapshot_of
from decks.table.models import Table
from decks.table.wording import Narrator, label_of
from rules.play.table.board import Piece
from rules.play.table.playing import Playing

_EVENTS_TOLD = 30


def layout_json(table: Table) -> dict[str, Any]:
    """What no move changes."""
    plan = table.plan
    return {
        **{
            key: plan[key]
            for key in ("rows", "dice", "seats", "rounds", "together", "mulligan", "discard")
        },
        "areas": {name: area | {"label": label_of(area)} for name, area in plan["areas"].items()},
        "counters": [each | {"label": label_of(each)} for each in plan["counters"]],
        "markers": [[each["name"], label_of(each)] for each in plan["markers"]],
    }


def state_json(table: Table, playing: Playing) -> dict[str, Any]:
    board, narrator, snapshot = playing.board, Narrator(playing.board), snapshot_of(table.game)
    shown = {_shown(piece) for piece in board.pieces.values()}
    rolls = [event for event in playing.events[-_EVENTS_TOLD:] if event["op"] == "roll"]
    return {
        "active": board.active,
        "seats": [
            {"name": name, "counters": seat.counters, "turns": seat.turns, "choice": seat.choice}
            for name, seat in zip(narrator.seats, board.seats, strict=True)
        ],
        "places": {f"{seat}:{area}": cards for (seat, area), cards in board.places.items()},
        "pieces": {piece.id: _piece_json(piece) for piece in board.pieces.values()},
        "faces": {
            f"{card}:{printing}": _face_json(snapshot, card, printing) for card, printing in shown
        },
        "log": list(map(narrator.tell, playing.events[-_EVENTS_TOLD:])),
        "roll": rolls[-1] if rolls else None,
        "played": table.played,
        "canRedo": table.played < len(table.moves),
    }


def _shown(piece: Piece) -> tuple[int | None, int | None]:
    of = piece.of
    return (
        (of["reverse"], None)
        if piece.turned_over and of["reverse"]
        else (of["card"], of["printing"])
    )


def _piece_json(piece: Piece) -> dict[str, Any]:
    of = piece.of
    values = {
        "name": of["name"],
        "face": "{}:{}".format(*_shown(piece)),
        "at": list(piece.at),
        "home": of["home"],
        "attaches": of["attaches"],
        "hasReverse": bool(of["reverse"]),
        "token": piece.is_token,
        "tapped": piece.tapped,
        "down": piece.face_down,
        "over": piece.turned_over,
        "markers": piece.markers,
        "attached": piece.attached,
    }
    return {key: value for key, value in values.items() if value}


def _face_json(snapshot: Snapshot, card_id: int | None, printing_id: int | None) -> dict[str, Any]:
    """Empty for a card that the game no longer has, which is then shown by its name."""
    if not (card := snapshot.pool.find_by_id(card_id or 0)):
        return {}
    printing = next((each for each in card.printings if each.id == printing_id), None)
    small, *_others, large = face_urls(snapshot, card, printing).values()
    style = snapshot.press.reading_style(card, printing)
    ratio = round(style.width / style.height, 3)
    return {"small": small, "large": large, "name": card.name, "ratio": ratio}
