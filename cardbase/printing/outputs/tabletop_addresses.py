"""Says where Tabletop Simulator finds a deck's pictures: in a folder, or at addresses."""

import re
from collections.abc import Collection, Iterator
from dataclasses import dataclass
from urllib.parse import quote

from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy

from cardbase.printing.options import option
from rules import InputError, Problem

_USUAL_FOLDER = "C:\\Cardbase"  # The program takes no path that is relative to a saved object.
_WEB = re.compile(r"https?://\S", re.IGNORECASE)
_FOLDER = re.compile(r"file:/|[a-z]:[\\/]|/|\\\\", re.IGNORECASE)
_LINE = re.compile(r"(\S+\.jpg)[\s=:,]+(https?://\S+)", re.IGNORECASE)


@dataclass(frozen=True)
class Addresses:
    """Raises InputError, keyed by the option."""

    base_url: str = option(
        "",
        gettext_lazy("Folder or web address of the pictures"),
        "the folder, or the web address, where you will put the Tabletop Simulator pictures",
    )
    addresses: str = option(
        "",
        gettext_lazy("Or an address for each picture"),
        "a line for each Tabletop Simulator picture: its file name, and its own web address",
    )

    def __post_init__(self) -> None:
        if self.base_url and not (_WEB.match(self.base_url) or _FOLDER.match(self.base_url)):
            raise InputError(Problem("not_a_place", {"name": self.base_url}, key="base_url"))
        list(self._listed())

    def of(self, files: Collection[str]) -> dict[str, str]:
        """Give each file's address. Raises InputError if a list of them is not of these files."""
        listed = dict(self._listed())
        lacking = [name for name in files if name not in listed]
        if listed and (listed.keys() - set(files) or (lacking and not self.base_url)):
            raise InputError(Problem("other_pictures", {"choices": list(files)}, key="addresses"))
        return {name: listed.get(name) or self._under_base(name) for name in files}

    def steps(self, saved: str, files: Collection[str]) -> list[str]:
        place = self.base_url or _USUAL_FOLDER
        is_local = not (self.addresses or _WEB.match(place))
        put = _(
            "Put the pictures in the folder %(place)s. If you cannot use that one, download the "
            "zip again and give another folder."
        )
        host = _("Upload the pictures to %(place)s, under the same names.")
        share = _(
            "Other players cannot see pictures that are on your computer. To play online, open "
            "Modding, then Cloud Manager, press Upload All, and save the object again. Or upload "
            "each picture anywhere, download the zip again, and give these lines with an address "
            "after each name:"
        )
        return [
            *([] if self.addresses else [(put if is_local else host) % {"place": place}]),
            _(
                "Put %(file)s in Saves/Saved Objects, in the program's folder. That is "
                "Documents/My Games/Tabletop Simulator on Windows, ~/Library/Tabletop Simulator "
                "on macOS, and ~/.local/share/Tabletop Simulator on Linux."
            )
            % {"file": saved},
            _("At a table, open Objects, then Saved Objects, and click the deck."),
            *(["\n".join([share, *files])] if is_local else []),
            _("If you see old cards after a change, turn off Mod Caching in the settings."),
        ]

    def _under_base(self, name: str) -> str:
        base = self.base_url or _USUAL_FOLDER
        if not base.endswith(("/", "\\")):
            base += "\\" if "\\" in base else "/"
        if _WEB.match(base):
            return base + quote(name)
        return (
            base + name if base.lower().startswith("file:") else f"file:///{base.lstrip('/')}{name}"
        )

    def _listed(self) -> Iterator[tuple[str, str]]:
        for line in filter(None, map(str.strip, self.addresses.splitlines())):
            if not (found := _LINE.fullmatch(line)):
                raise InputError(Problem("not_an_address_line", {"name": line}, key="addresses"))
            yield found[1], found[2]
