"""Finds codes such as `{gold}` in card text, and says what each is drawn as.

Pages use this too, so it needs no ReportLab.
"""

import re
from collections.abc import Mapping
from dataclasses import dataclass, replace
from functools import cached_property
from typing import NamedTuple

# Without spaces or stops, so that a remark in brackets and an ellipsis stay as they are.
_ANY_NAME = r"(?!_+\W)[\w+\-−∞][\w+\-−∞/]{0,19}"


class Icon(NamedTuple):
    """A figure or an uploaded picture, or else a roundel."""

    source: str = ""
    letters: str = ""
    color: str = ""


@dataclass(frozen=True, eq=False)
class Codes:
    icons: Mapping[str, Icon]  # By name, in lower case.
    any_brackets: bool  # `{{gold}}` and `[gold]` count, as well as `{gold}`.
    roundels: bool  # A code without an icon is drawn as its own letters.

    @cached_property
    def pattern(self) -> re.Pattern[str] | None:
        """Finds the codes that are drawn."""
        names = "|".join([*map(re.escape, self.icons), *([_ANY_NAME] if self.roundels else [])])
        forms = [rf"(?<!\{{)\{{(?:{names})\}}"]
        if self.any_brackets or self.roundels:
            forms += [rf"\{{\{{(?:{names})\}}\}}", rf"(?<!\[)\[(?:{names})\]"]
        if self.roundels:
            forms.append(rf"\[\[(?:{names})\]\]")
        return re.compile(f"({'|'.join(forms)})", re.IGNORECASE) if names else None

    @cached_property
    def only_icons(self) -> "Codes":
        return replace(self, roundels=False)

    def icon(self, code: str) -> Icon:
        name = name_in(code)
        return self.icons.get(name.lower()) or Icon(letters=name.replace("_", " "))


def name_in(code: str) -> str:
    return code.strip("{}") if code.startswith("{") else code.strip("[]")
