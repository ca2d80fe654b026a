"""Plays a log of moves from the start. The same log and seed always give the same table."""

from collections.abc import Mapping, Sequence
from typing import Any

from rules.limits import DEFAULT_LIMITS, Limits
from rules.model.table import HAND
from rules.play.dice import parse_dice
from rules.play.table import routines
from rules.play.table.board import SHARED, Board, Piece, Place
from rules.play.table.copies import Copies, Plan
from rules.problems import InputError, Problem

Move = Mapping[str, Any]  # As in `moves`, with a seat's `deck` and a token's card, `of`, copied in.
Event = dict[str, Any]  # What a move did, for the log in words.

_MOST_MARKERS = 10  # Kinds on one card.
_TURNS = {"tap": "tapped", "face_down": "face_down", "turn_over": "turned_over"}


class Playing:
    def __init__(
        self, plan: Plan, seed: str, moves: Sequence[Move] = (), limits: Limits = DEFAULT_LIMITS
    ) -> None:
        self.seed, self.limits = seed, limits
        self.events: list[Event] = []  # Since the last restart.
        self.board = Board(plan)
        # Before the last restart, only the seats still matter.
        self.played = max((n for n, move in enumerate(moves) if move["op"] == "restart"), default=0)
        self._lay_out([move["deck"] for move in moves[: self.played] if move["op"] == "seat"])
        for move in moves[self.played :]:
            self._make(move)

    def play(self, move: Move) -> None:
        """Raises InputError, after which this object is of no further use."""
        if move["op"] == "seat":
            if len(self.board.seats) >= self.board.plan["seats"]:
                raise InputError(Problem("no_free_seat", {"limit": self.board.plan["seats"]}))
            check_room(len(self.board.pieces), move["deck"]["cards"], self.limits)
        elif move["op"] in ("token", "copy"):
            check_room(len(self.board.pieces) + 1, [], self.limits)
        self._make(move)

    def _make(self, move: Move) -> None:
        self.board.draw_from(f"{self.seed}/{self.played}")
        event = {"op": move["op"], "seat": move.get("seat", self.board.active)}
        if "seat" in move:
            self.board.seat(move["seat"])
        if "piece" in move:
            event |= self._on_piece(self.board.piece(move["piece"]), move)
        else:
            event |= getattr(self, f"_{move['op']}")(move) or {}
        self.events.append(event)
        self.played += 1

    def _lay_out(self, decks: Sequence[Any]) -> None:
        self.board, self.events = Board(self.board.plan), []
        self.board.draw_from(f"{self.seed}/{self.played}/table")
        routines.lay_shared_piles(self.board)
        for deck in decks:
            routines.seat_deck(self.board, deck)

    def _on_piece(self, piece: Piece, move: Move) -> Event:
        board, op, was_seen = self.board, move["op"], self._is_seen(piece)
        seat = board.active if piece.at[0] == SHARED else piece.at[0]
        event: Event = {"seat": seat, "source": piece.at, "on": move.get("on")}
        if op in _TURNS:
            setattr(piece, _TURNS[op], move["on"])
        elif op == "mark":
            event |= self._mark(piece, move["marker"], move["by"])
        elif op == "attach":
            board.attach(piece, host := board.piece(move["host"]))
            event["host"] = host.of["name"] if self._is_seen(host) else None
        elif op == "copy":
            board.make(piece.of, piece.at, is_token=True)
        elif op == "remove" and not piece.is_token:
            raise InputError(Problem("only_tokens_vanish"))
        elif op == "remove":
            board.remove(piece)
        else:
            to = _place(move["to"]) if op == "move" else board.place(seat, piece.of["home"])
            self._count_choice(seat, piece.at, to)
            if op == "play":  # Whoever plays on has chosen to choose no more.
                board.seats[seat].choice = None
            board.move(piece, to, move.get("index"))
            event |= {
                "to": to,
                "under": move.get("index") == 0 and board.plan["areas"][to[1]]["pile"],
            }
        return event | {"name": piece.of["name"] if was_seen or self._is_seen(piece) else None}

    def _is_seen(self, piece: Piece) -> bool:
        """By everybody at the table, so that the log may name it."""
        return not piece.face_down and (piece.at[1] != HAND or len(self.board.seats) == 1)

    def _count_choice(self, seat: int, source: Place, to: Place) -> None:
        own, place = self.board.seats[seat], self.board.place
        if own.choice and (source, to) == (
            place(seat, own.choice["from"]),
            place(seat, own.choice["to"]),
        ):
            left = own.choice["choose"] - 1
            own.choice = own.choice | {"choose": left} if left else None

    def _mark(self, piece: Piece, marker: str, by: int) -> Event:
        if total := max(piece.markers.get(marker, 0) + by, 0):
            piece.markers[marker] = total
        else:
            piece.markers.pop(marker, None)
        if len(piece.markers) > _MOST_MARKERS:
            raise InputError(Problem("too_many_markers", {"limit": _MOST_MARKERS}))
        return {"marker": marker, "total": total}

    def _draw(self, move: Move) -> Event:
        board, source = self.board, _place(move["source"])
        seat = board.active if source[0] == SHARED else source[0]
        if not (pieces := board.top(source, move.get("count", 1))):
            raise InputError(Problem("pile_empty"))
        for piece in pieces:
            usual = (
                routines.bought_to(board, seat, piece.of) if source[0] == SHARED else (seat, HAND)
            )
            board.move(piece, to := _place(move.get("to") or usual))
        names = [piece.of["name"] for piece in pieces if self._is_seen(piece)]
        return {"seat": seat, "source": source, "to": to, "count": len(pieces), "names": names}

    def _count(self, move: Move) -> Event:
        counters = self.board.seats[move["seat"]].counters
        if move["counter"] not in counters:
            raise InputError(Problem("no_such_place"))
        counters[move["counter"]] += move["by"]
        return {"counter": move["counter"], "by": move["by"], "total": counters[move["counter"]]}

    def _token(self, move: Move) -> Event:
        to = _place(move.get("to") or routines.token_place(self.board, move["of"]))
        self.board.make(move["of"], to, is_token=True)
        return {"name": move["of"]["name"], "to": to}

    def _shuffle(self, move: Move) -> Event:
        self.board.shuffle(_place(move["source"]))
        return {"source": _place(move["source"])}

    def _roll(self, move: Move) -> Event:
        dice = parse_dice(move["dice"])
        rolls = [self.board.roll(abs(sides)) * (1 if sides > 0 else -1) for sides in dice.sides]
        return {"dice": str(dice), "rolls": rolls, "total": sum(rolls) + dice.bonus}

    def _pass(self, move: Move) -> None:
        self.board.active = move["seat"]

    def _mulligan(self, move: Move) -> Event:
        return {"count": routines.mulligan(self.board, move["seat"])}

    def _untap(self, move: Move) -> None:
        routines.untap(self.board, move["seat"])

    def _skip(self, move: Move) -> None:
        self.board.seats[move["seat"]].choice = None

    def _seat(self, move: Move) -> Event:
        routines.seat_deck(self.board, move["deck"])
        return {"seat": len(self.board.seats) - 1}

    def _turn(self, _move: Move) -> Event:
        routines.next_turn(self.board)
        return {"seat": self.board.active, "count": self.board.seats[self.board.active].turns}

    def _restart(self, _move: Move) -> Event:
        self._lay_out([seat.deck for seat in self.board.seats])
        return {"seat": 0}


def check_room(pieces: int, more: Sequence[Copies], limits: Limits) -> None:
    if pieces + sum(each["count"] for each in more) > limits.table_cards:
        raise InputError(Problem("table_full", {"limit": limits.table_cards}))


def _place(given: Sequence[Any]) -> Place:
    """JSON has no tuples."""
    return given[0], given[1]
