"""Where every card lies. Each is in exactly one place, or attached to exactly one other."""

import hashlib
from dataclasses import dataclass, field
from typing import Any

from rules.model.table import HAND
from rules.play.table.copies import Copies, Plan, SeatCopy
from rules.problems import InputError, Problem

SHARED = -1  # In place of a seat's number.

Place = tuple[int, str]  # A seat, and an area.


@dataclass(slots=True)
class Piece:
    id: int
    of: Copies
    at: Place
    is_token: bool = False
    tapped: bool = False
    face_down: bool = False
    turned_over: bool = False
    markers: dict[str, int] = field(default_factory=dict)
    host: int | None = None
    attached: list[int] = field(default_factory=list)


@dataclass(slots=True)
class Seat:
    deck: SeatCopy
    counters: dict[str, int]
    turns: int = 0
    mulligans: int = 0
    choice: dict[str, Any] | None = None  # The cards that it has yet to `choose`, `from` and `to`.


class Board:
    def __init__(self, plan: Plan) -> None:
        self.plan = plan
        self.seats: list[Seat] = []
        self.active = 0
        self.pieces: dict[int, Piece] = {}
        self.places: dict[Place, list[int]] = {}  # A pile's top card comes last.
        self.chance = ""  # What the next shuffle or die is drawn from.
        self._made = self._drawn = 0

    def place(self, seat: int, area: str) -> Place:
        """An area that the table lacks is the hand, since a deck may be newer than the table."""
        area = area if area in self.plan["areas"] else HAND
        return (SHARED if self.plan["areas"][area]["shared"] else seat), area

    def cards_in(self, place: Place) -> list[int]:
        if place not in self.places:
            raise InputError(Problem("no_such_place"))
        return self.places[place]

    def piece(self, piece_id: int) -> Piece:
        if piece_id not in self.pieces:
            raise InputError(Problem("no_such_piece"))
        return self.pieces[piece_id]

    def seat(self, number: int) -> Seat:
        if not 0 <= number < len(self.seats):
            raise InputError(Problem("no_such_place"))
        return self.seats[number]

    def make(self, of: Copies, place: Place, *, is_token: bool = False) -> Piece:
        self.cards_in(place).append(self._made)
        piece = self.pieces[self._made] = Piece(self._made, of, place, is_token)
        piece.face_down = self.plan["areas"][place[1]]["face_down"]
        self._made += 1
        return piece

    def move(self, piece: Piece, place: Place, index: int | None = None) -> None:
        """What is attached goes along. In a pile or a hand, a card is plain and alone again."""
        cards, area = self.cards_in(place), self.plan["areas"][place[1]]
        self._lift(piece)
        cards.insert(len(cards) if index is None else index, piece.id)
        if area["face_down"] or self.plan["areas"][piece.at[1]]["face_down"]:
            piece.face_down = area["face_down"]
        piece.at = place
        for other in map(self.piece, list(piece.attached)):
            other.at = place
        if area["pile"] or place[1] == HAND:
            piece.tapped, piece.turned_over, piece.markers = False, False, {}
            piece.face_down = area["face_down"]
            for other in map(self.piece, list(piece.attached)):
                self.move(other, place, index)

    def attach(self, piece: Piece, host: Piece) -> None:
        """A card that is itself attached passes it on, so there are no chains and no rings."""
        host = host if host.host is None else self.pieces[host.host]
        if host is piece or self.plan["areas"][host.at[1]]["pile"] or host.at[1] == HAND:
            raise InputError(Problem("cannot_attach"))
        for each in [piece, *map(self.piece, piece.attached)]:
            self._lift(each)
            each.face_down &= not self.plan["areas"][each.at[1]]["face_down"]
            each.at, each.host = host.at, host.id
            host.attached.append(each.id)

    def remove(self, piece: Piece) -> None:
        for other in map(self.piece, list(piece.attached)):
            self.move(other, piece.at)
        self._lift(piece)
        del self.pieces[piece.id]

    def top(self, place: Place, count: int) -> list[Piece]:
        return [self.pieces[each] for each in self.cards_in(place)[: -count - 1 : -1]]

    def shuffle(self, place: Place) -> None:
        self.cards_in(place).sort(key=lambda _piece: self._random())

    def roll(self, sides: int) -> int:
        return self._random() % sides + 1

    def draw_from(self, chance: str) -> None:
        self.chance, self._drawn = chance, 0

    def _random(self) -> int:
        # By hash, because `random` may change between Pythons, and a stored table must not.
        self._drawn += 1
        return int.from_bytes(hashlib.sha256(f"{self.chance}/{self._drawn}".encode()).digest())

    def _lift(self, piece: Piece) -> None:
        holder = self.places[piece.at] if piece.host is None else self.pieces[piece.host].attached
        holder.remove(piece.id)
        piece.host = None
