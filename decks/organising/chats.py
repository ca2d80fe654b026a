"""A chat export, split into its messages."""

import re
from collections.abc import Callable
from dataclasses import dataclass, field

from decks.organising.batch import Message
from rules.folding import tidy

_INVISIBLE = re.compile("[\u061c\u200e\u200f\u202a-\u202e\u2066-\u2069\ufeff]")
_TIME = r"\d{1,2}[:.]\d\d(?:[:.]\d\d)?(?: ?[ap]\.? ?m\.?)?"
_DATE = r"\d{1,4}[/.-] ?\d{1,2}(?:[/.-] ?\d{1,4}\.?)?"
_STAMP = rf"\[(?P<sent>[^\]]{{0,30}}?\b(?:{_TIME}|{_DATE}|\d\d? \w{{3,}} \d{{4}})[^\]]{{0,30}})\]"
_DASHED_STAMP = rf"— (?P<sent>(?:{_DATE},? |(?:[^\W\d]+ ){{1,3}})?{_TIME})"
_SENDER = r"(?P<sender>.{1,80}?)"
_SAYS = rf"{_SENDER}:(?: (?P<text>.*))?"
_PREFIXES = tuple(
    re.compile(pattern, re.IGNORECASE)
    for pattern in (
        rf"{_STAMP} ?{_SAYS}",  # WhatsApp on iOS and the web, and the compact forms of others.
        rf"{_STAMP} {_SENDER}(?: \(pinned\))?",  # Discord, exported.
        rf"(?P<sent>{_DATE},? (?:\w{{1,3}} )?{_TIME}) [-–] (?:{_SAYS}|(?P<notice>.+))",  # Android.
        rf"{_SENDER}, {_STAMP}:?",  # Telegram.
        rf"{_SENDER} {_DASHED_STAMP}",  # Discord, copied.
    )
)
# Copied from Discord: a time under its sender's name and badges, and that of a further message.
_TIME_BELOW = re.compile(_DASHED_STAMP, re.IGNORECASE)
_TIME_ALONE = re.compile(rf"\[(?P<sent>{_TIME})\]", re.IGNORECASE)
_BADGE = re.compile(r"|OP|BOT|APP|(?:Role icon|Icono de rol)\b.*|\[.{1,4}\],?.{0,40}")
_LONGEST_NAME = 32
# DiscordChatExporter's opening and closing lines, and what it adds below a message.
_FRAME = re.compile(r"^={30,}\n(?:Exported .*|Guild: .*(?:\n.*){0,50}?)\n={30,}$", re.MULTILINE)
_ADDITION = re.compile(r"\{(?:Attachments|Components|Embed|Forwarded Message|Reactions|Stickers)\}")
# Code fences, and remarks such as <This message was edited> in whichever language.
_MARKUP = re.compile(
    r"```(?:(?:te?xt|json|xml|csv|ydk)$)?|(?<=[^\s>]) <[^<>/=]{1,60}>$"
    r"| ?\((?:edited|editado)\)$|^Originally sent: .*"
)


@dataclass
class _Said:
    sender: str = ""
    sent: str = ""
    lines: list[str] = field(default_factory=list)
    is_reactions: bool = False


def split_chat(text: str, is_list_line: Callable[[str], bool]) -> list[Message]:
    """The messages, or none where the text is not a chat."""
    found = [_Said()]
    for written in _FRAME.sub("", "\n".join(_INVISIBLE.sub("", text).splitlines())).split("\n"):
        line, last = tidy(written), found[-1]
        if prefix := _prefix(line):
            sender = (prefix["sender"] or "").lstrip("~ ")
            found.append(_Said(sender, prefix["sent"], [_after(prefix, written)]))
        elif (time := _TIME_BELOW.fullmatch(line)) and (name := _take_name(last, is_list_line)):
            found.append(_Said(name, time["sent"]))
        elif last.sent and (time := _TIME_ALONE.fullmatch(line)):
            found.append(_Said(last.sender, time["sent"]))
        elif last.sent and _ADDITION.fullmatch(line):
            found.append(_Said(last.sender, last.sent, is_reactions=line == "{Reactions}"))
        else:
            last.lines.append(written.rstrip())  # Tabs and gaps mean something in a list.
    messages = (_message(said) for said in found if not said.is_reactions)
    return [message for message in messages if message.text] if found[1:] else []


def _prefix(line: str) -> re.Match[str] | None:
    # A date in a list's comment, or in JSON or XML, does not make it a chat.
    if line.startswith(("#", "//", "<", "{", '"')):
        return None
    return next(filter(None, (each.fullmatch(line) for each in _PREFIXES)), None)


def _after(prefix: re.Match[str], written: str) -> str:
    """The text on a message's first line, as it was spaced."""
    named = prefix.groupdict()
    text = named.get("text") or named.get("notice") or ""
    before = len(prefix.string.split()) - len(text.split())
    return written.rstrip().split(None, before)[-1] if text else ""


def _take_name(above: _Said, is_list_line: Callable[[str], bool]) -> str:
    """Take the next sender's name and badges off the end of the message above."""
    lines, had_badge = above.lines, False
    while lines and _BADGE.fullmatch(lines[-1].strip()):
        had_badge = True
        lines.pop()
    # A badge may be any word. Above it stands the name, and above that the message before.
    if not had_badge and len(lines) > (2 if above.sent else 1):
        name = tidy(lines[-2])
        if 0 < len(name) <= _LONGEST_NAME and not (name.startswith("```") or is_list_line(name)):
            lines.pop()
    return tidy(lines.pop()) if lines else ""


def _message(said: _Said) -> Message:
    text = "\n".join(_MARKUP.sub("", line) for line in said.lines)
    return Message(said.sender, said.sent, text.strip())
