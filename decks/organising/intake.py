"""Files, zips and pasted text, taken into a batch."""

import io
from collections.abc import Iterable
from copy import deepcopy
from dataclasses import dataclass
from functools import partial
from pathlib import Path
from typing import IO

from django.conf import settings

import rules
from cardbase.core.files.decoding import decode
from cardbase.core.files.folders import ZIP_FAULTS, Folder, files_in_zip
from cardbase.core.problems import describe_problem
from decks.files.json_form import is_json
from decks.files.reading import read_deck_file
from decks.files.xml_forms import is_xml
from decks.organising.batch import (
    Batch,
    Message,
    Occasion,
    Part,
    too_many_lines,
    too_many_lists,
    too_many_messages,
)
from decks.organising.chat_lists import add_chat, has_count
from decks.organising.chats import split_chat
from decks.organising.near_misses import NearMisses
from rules.folding import tidy
from rules.query.results import natural_key

_ZIP_STARTS = (b"PK\x03\x04", b"PK\x05\x06")
_OFFICE_MARKS = {"[Content_Types].xml", "mimetype"}  # Their documents are zips too.


def with_files(
    batch: Batch, pool: rules.CardPool, event: Occasion, files: Iterable[tuple[str, IO[bytes]]]
) -> Batch:
    """The batch with all these files in it. Past a limit, none of them is taken."""
    intake = _Intake(deepcopy(batch), pool, event, NearMisses.among(pool))
    for name, file in files:
        intake.add_upload(name, file)
    intake.batch.check_size()
    return intake.batch


def describe_fault(error: rules.InputError) -> str:
    return " ".join(describe_problem(problem.at(file="")) for problem in error.problems)


@dataclass
class _Intake:
    batch: Batch
    pool: rules.CardPool
    event: Occasion
    near_misses: NearMisses
    unchecked: int = 0  # Bytes.
    lines: int = 0

    def add_upload(self, name: str, file: IO[bytes]) -> None:
        start = file.read(4)
        file.seek(0)
        if start in _ZIP_STARTS:
            self._add_zip(name, file)
        else:
            self._add_file(name, Folder({name: lambda: file}), name)

    def _add_zip(self, name: str, file: IO[bytes]) -> None:
        try:
            folder = Folder(files_in_zip(file, Path(name)))
        except rules.InputError:
            raise
        except (OSError, ValueError, *ZIP_FAULTS):
            self._add_fault(name, rules.InputError(rules.Problem("zip_damaged")))
            return
        if not folder.files or _OFFICE_MARKS.intersection(folder.files):
            code = "office_document" if folder.files else "zip_empty"
            self._add_fault(name, rules.InputError(rules.Problem(code)))
            return
        if len(folder.files) > settings.LIMITS.organiser_lists:
            raise too_many_lists()
        for path in sorted(folder.files, key=lambda path: natural_key(rules.fold(path))):
            self._add_file(path, folder, path)

    def _add_file(self, name: str, folder: Folder, path: str) -> None:
        limits, data = settings.LIMITS, b""
        try:
            data = folder.read(path, limits.organiser_bytes)
            text = self._text_of(data)
        except rules.InputError as error:
            self._add_fault(name, error)
        else:
            if messages := self._messages_in(text):
                add_chat(self.batch, self.pool, self.event, messages, self.near_misses)
            else:
                self.batch.parts.append(Part(tidy(name), data))
        # A check goes through the whole batch, so it waits until that may have doubled.
        self.unchecked += max(len(data), limits.organiser_bytes // max(limits.organiser_lists, 1))
        if self.unchecked > limits.organiser_bytes:
            self.unchecked = 0
            self.batch.check_size()

    def _text_of(self, data: bytes) -> str:
        try:
            return decode(data)[0]
        except rules.InputError:
            # Raises for pictures and the like, which would only weigh the form down.
            read_deck_file(self.pool, data)
            return ""

    def _messages_in(self, text: str) -> list[Message]:
        """Each limit comes before the work that it bounds."""
        if is_json(text) or is_xml(text):  # No chat, and most of its lines are no cards.
            return []
        self.lines += len(text.splitlines())
        if self.lines > settings.LIMITS.organiser_lines:
            raise too_many_lines()
        messages = split_chat(text, partial(has_count, self.pool))
        if (
            messages
            and self.batch.message_count + len(messages) > settings.LIMITS.organiser_messages
        ):
            raise too_many_messages()
        return messages

    def _add_fault(self, name: str, error: rules.InputError) -> None:
        self.batch.parts.append(Part(tidy(name), fault=describe_fault(error)))


def pasted(name: str, text: str) -> list[tuple[str, IO[bytes]]]:
    return [(name, io.BytesIO(text.encode(errors="replace")))] if text.strip() else []
