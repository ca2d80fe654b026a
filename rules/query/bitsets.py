"""Sets of cards as Python integers: bit n stands for the card at position n."""

from collections.abc import Iterable
from itertools import compress

_DIGITS_TO_FLAGS = bytes.maketrans(b"01", b"\0\1")
_FLAGS_TO_DIGITS = bytes.maketrans(b"\0\1", b"01")
_SPARSE = 16


def from_positions(positions: Iterable[int], size: int) -> int:
    octets = bytearray(size // 8 + 1)
    for position in positions:
        octets[position >> 3] |= 1 << (position & 7)
    return int.from_bytes(octets, "little")


def from_flags(flags: bytes) -> int:
    return int(flags.translate(_FLAGS_TO_DIGITS)[::-1] or b"0", 2)


def to_flags(bits: int, size: int) -> bytes:
    """A byte for each card: 1 if it is in the set."""
    return format(bits, f"0{size}b").encode()[::-1].translate(_DIGITS_TO_FLAGS)


def is_sparse(bits: int, size: int) -> bool:
    """Whether jumping from card to card is quicker than looking at each."""
    return bits.bit_count() * _SPARSE <= size


def to_positions(bits: int, size: int) -> list[int]:
    flags = to_flags(bits, size)
    if not is_sparse(bits, size):
        return list(compress(range(size), flags))
    positions = []
    position = -1
    while (position := flags.find(1, position + 1)) >= 0:
        positions.append(position)
    return positions
