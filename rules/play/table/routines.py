"""What a game does by its own steps: laying the table, seating a deck, a mulligan and a turn."""

from collections.abc import Iterable, Mapping
from typing import Any

from rules.model.table import DECK, HAND, SET_ASIDE
from rules.play.table.board import SHARED, Board, Piece, Place, Seat
from rules.play.table.copies import Copies, SeatCopy


def lay_shared_piles(board: Board) -> None:
    shared = [(SHARED, name) for name, area in board.plan["areas"].items() if area["shared"]]
    board.places |= {place: [] for place in shared}
    for each in board.plan["box"]:
        for _copy in range(each["count"]):
            board.make(each, (SHARED, each["starts"]))
    for place in shared:
        board.shuffle(place)


def seat_deck(board: Board, deck: SeatCopy) -> None:
    plan, number = board.plan, len(board.seats)
    counters = {each["id"]: deck["counters"].get(each["id"], 0) for each in plan["counters"]}
    is_playing = not plan["first_turn"] and (plan["together"] or not number)
    turns = max([int(is_playing), *(seat.turns for seat in board.seats if plan["together"])])
    board.seats.append(Seat(deck, counters, turns))
    board.places |= {
        (number, name): [] for name, area in plan["areas"].items() if not area["shared"]
    }
    for each in deck["cards"]:
        for _copy in range(each["count"]):
            _lay(board, number, each)
    filled = {place for place in board.places if board.places[place]}
    for place in sorted(filled):
        is_new = place[0] == number or (place[0] == SHARED and not plan["from_box"])
        if is_new and plan["areas"][place[1]]["face_down"]:
            board.shuffle(place)
    asides = [step for step in plan["start"] if step.get("move") == SET_ASIDE]
    take_steps(board, number, asides)
    if (number, DECK) in board.places:
        draw(board, (number, DECK), (number, HAND), plan["hand"])
    # A board that brings its own card for an area is not dealt another.
    rest = (s for s in plan["start"] if not (plan["from_box"] and (number, s.get("to")) in filled))
    take_steps(board, number, (step for step in rest if step not in asides))


def take_steps(board: Board, seat: int, steps: Iterable[Mapping[str, Any]]) -> None:
    for step in steps:
        to = board.place(seat, step.get("to", HAND))
        if "draw" in step:
            draw(board, board.place(seat, step["from"]), to, step["draw"])
        elif "choose" in step:
            board.seats[seat].choice = dict(step) if step["choose"] else None
        elif "untap" in step:
            untap(board, seat, step["untap"])
        elif "add" in step:
            count = step.get("count", 1)
            added = (
                count if isinstance(count, int) else len(board.cards_in(board.place(seat, count)))
            )
            board.seats[seat].counters[step["add"]] += added
        else:
            for piece in _to_move(board, seat, step["move"]):
                board.move(piece, to)


def draw(board: Board, source: Place, to: Place, count: int) -> list[Piece]:
    for piece in (pieces := board.top(source, count)):
        board.move(piece, to)
    return pieces


def untap(board: Board, seat: int, area: str = "all") -> None:
    for piece in board.pieces.values():
        if piece.tapped and piece.at[0] == seat and area in ("all", piece.at[1]):
            piece.tapped = False


def mulligan(board: Board, number: int) -> int:
    """Gives the size of the new hand."""
    seat, plan, hand, deck = board.seat(number), board.plan, (number, HAND), (number, DECK)
    seat.mulligans += 1
    discards = plan["mulligan"] == "discard" and plan["discard"]
    to = board.place(number, plan["discard"]) if discards else deck
    draw(board, hand, to, len(board.cards_in(hand)))
    if not discards:
        board.shuffle(deck)
    size = plan["hand"] - (seat.mulligans if plan["mulligan"] == "one-fewer" else 0)
    return len(draw(board, deck, hand, max(size, 0)))


def next_turn(board: Board) -> None:
    plan, seats = board.plan, board.seats
    if not plan["together"] and seats[board.active].turns:
        board.active = (board.active + 1) % len(seats)
    for number in range(len(seats)) if plan["together"] else [board.active]:
        seats[number].turns += 1
        if seats[number].turns > 1 or plan["first_turn"]:
            take_steps(board, number, plan["turn"])


def bought_to(board: Board, seat: int, of: Copies) -> Place:
    """A card that stays in play goes there, and one that is used up goes to the hand."""
    home = board.place(seat, of["home"])
    return (seat, HAND) if board.plan["areas"][home[1]]["pile"] else home


def token_place(board: Board, of: Copies) -> Place:
    """A token that is only a name goes where most of the seat's own cards are played."""
    rows = [name for name, area in board.plan["areas"].items() if not area["pile"] and name != HAND]
    cards = board.seats[board.active].deck["cards"] or board.plan["box"]
    usual = max(rows, key=[each["home"] for each in cards].count, default=HAND)
    return board.place(board.active, of["home"] if of["home"] in rows else usual)


def _lay(board: Board, seat: int, of: Copies) -> None:
    start = board.place(seat, of["starts"])
    if not board.plan["from_box"]:
        board.make(of, start)
        return
    in_pile = (board.pieces[each] for each in board.cards_in(start))
    if piece := next(
        (p for p in in_pile if start[0] == SHARED and p.of["card"] == of["card"]), None
    ):
        board.move(piece, bought_to(board, seat, of))
    else:  # The box has no more, so a token stands in.
        board.make(of, bought_to(board, seat, of), is_token=start[0] == SHARED)


def _to_move(board: Board, seat: int, source: str) -> list[Piece]:
    if source != SET_ASIDE:
        return [board.pieces[each] for each in board.cards_in(board.place(seat, source))]
    wanted = board.seats[seat].deck["set_aside"]
    in_deck = (board.pieces[each] for each in board.places.get((seat, DECK), ()))
    return [piece for piece in in_deck if wanted and piece.of["card"] == wanted][:1]
