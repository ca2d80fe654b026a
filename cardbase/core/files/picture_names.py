"""Where a game keeps the picture that a cell names, so that the cell can stay as it was typed."""

import hashlib
import re

FETCHED_FOLDER = "fetched/"  # Under `art/`.
NOT_PORTABLE = re.compile(r'[\x00-\x1f\\:*?"<>|]|(?:^|/)[./]|/$')
_LONGEST_NAME = 490


def is_address(name: str) -> bool:
    return name[:8].lower().startswith(("http://", "https://"))


def picture_name(name: str) -> str:
    """Give the picture's name under `art/`: the cell itself, if any folder can hold such a file.

    Game folders hold pictures under these names, so a cell must always give the same one.
    """
    if len(name) <= _LONGEST_NAME and not NOT_PORTABLE.search(name):
        return name
    folder = FETCHED_FOLDER if is_address(name) else "named/"
    suffix = ".png" if ".png" in name.lower() else ".jpg"
    return f"{folder}{hashlib.sha256(name.encode()).hexdigest()[:32]}{suffix}"


def picture_paths(name: str) -> tuple[str, str, str]:
    """Give the paths in a game's folder at which the picture may be, the likeliest first."""
    return f"art/{picture_name(name)}", f"art/{name}", name
