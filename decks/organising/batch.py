"""What an organiser has handed in. It travels in the page's form, so the site stores nothing."""

from dataclasses import asdict, dataclass, field
from datetime import date

from django.conf import settings
from django.core import signing

from decks.files.reading import read_deck_file
from rules import CardPool, Deck, Format, Game, InputError, Problem

_SALT = "decks.organising.batch"  # Change it whenever an open page would not unpack.
_ANY_BYTES = "latin-1"


@dataclass(frozen=True)
class Occasion:
    """What the lists are checked against."""

    format: Format | None  # None leaves it to each list.
    on: date

    def format_for(self, game: Game, deck: Deck) -> Format:
        return self.format or game.get_format(deck.format)

    def read(self, pool: CardPool, data: bytes, *, suggest: bool) -> tuple[Deck, list[Problem]]:
        asked = self.format.id if self.format else ""
        return read_deck_file(pool, data, suggest=suggest, format=asked, on=self.on)


@dataclass
class Part:
    """A file, or a chat message with cards in it."""

    name: str  # Of the file, or of the sender.
    data: bytes = b""
    sent: str = ""  # A message's time, as the chat wrote it.
    joined: bool = False  # Whether it goes on with the sender's previous list.
    fault: str = ""  # Why the file cannot be read.


@dataclass(frozen=True)
class Message:
    sender: str
    sent: str
    text: str
    names_a_card: bool = False


@dataclass(frozen=True)
class Correction:
    written: str
    card: str  # Blank for words that are not a card, whose lines are left out.


@dataclass
class Batch:
    parts: list[Part] = field(default_factory=list)
    chatter: list[Message] = field(default_factory=list)
    corrections: dict[str, Correction] = field(default_factory=dict)

    def lists(self) -> list[list[int]]:
        """For each list, the places of its parts."""
        lists: list[list[int]] = []
        latest: dict[str, list[int]] = {}
        for place, part in enumerate(self.parts):
            if part.joined and part.name in latest:
                latest[part.name].append(place)
            else:
                lists.append([place])
                if part.sent:
                    latest[part.name] = lists[-1]
        return lists

    def senders_without_list(self) -> list[str]:
        listed = {"", *(part.name for part in self.parts if part.sent)}
        return list(dict.fromkeys(m.sender for m in self.chatter if m.sender not in listed))

    def set_joined(self, place: int, joined: bool) -> None:
        if 0 <= place < len(self.parts) and self.parts[place].sent:
            self.parts[place].joined = joined

    def remove_list(self, first_place: int) -> None:
        gone = next((places for places in self.lists() if places[0] == first_place), [])
        self.parts = [part for place, part in enumerate(self.parts) if place not in gone]

    def check_size(self) -> None:
        limits = settings.LIMITS
        if len(self.lists()) > limits.organiser_lists:
            raise too_many_lists()
        size = sum(len(part.data) + len(part.name) for part in self.parts)
        if size + sum(len(each.text.encode()) for each in self.chatter) > limits.organiser_bytes:
            raise too_much_text()
        if self.message_count > limits.organiser_messages:
            raise too_many_messages()

    @property
    def message_count(self) -> int:
        return len(self.chatter) + sum(bool(part.sent) for part in self.parts)


def too_many_lists() -> InputError:
    return InputError(Problem("too_many_lists", {"limit": settings.LIMITS.organiser_lists}))


def too_much_text() -> InputError:
    return InputError(Problem("lists_too_large", {"limit": settings.LIMITS.organiser_bytes}))


def too_many_lines() -> InputError:
    return InputError(Problem("lists_too_long", {"limit": settings.LIMITS.organiser_lines}))


def too_many_messages() -> InputError:
    return InputError(Problem("too_many_messages", {"limit": settings.LIMITS.organiser_messages}))


def pack(batch: Batch) -> str:
    """One signed field, so that any number of lists fits a form and comes back unaltered."""
    plain = asdict(batch)
    for part in plain["parts"]:
        part["data"] = part["data"].decode(_ANY_BYTES)
    return signing.dumps(plain, salt=_SALT, compress=True)


def unpack(packed: str) -> Batch:
    if not packed:
        return Batch()
    try:
        plain = signing.loads(packed, salt=_SALT)
    except signing.BadSignature:
        raise InputError(Problem("lists_unreadable")) from None
    return Batch(
        [Part(**part | {"data": part["data"].encode(_ANY_BYTES)}) for part in plain["parts"]],
        [Message(**message) for message in plain["chatter"]],
        {key: Correction(**each) for key, each in plain["corrections"].items()},
    )
