"""A chat export, split into its messages."""

import re

from decks.organising.batch import Message
from rules.folding import tidy

_INVISIBLE = re.compile("[\u061c\u200e\u200f\u202a-\u202e\u2066-\u2069\ufeff]")
_TIME = r"\d{1,2}[:.]\d\d(?:[:.]\d\d)?(?: ?[ap]\.? ?m\.?)?"
_DATE = r"\d{1,4}[/.-] ?\d{1,2}(?:[/.-] ?\d{1,4}\.?)?"
_STAMP = rf"\[(?P<sent>[^\]]{{0,30}}?\b(?:{_TIME}|{_DATE}|\d\d? \w{{3,}} \d{{4}})[^\]]{{0,30}})\]"
_SENDER = r"(?P<sender>.{1,80}?)"
_SAYS = rf"{_SENDER}:(?: (?P<text>.*))?"
_PREFIXES = tuple(
    re.compile(pattern, re.IGNORECASE)
    for pattern in (
        rf"{_STAMP} ?{_SAYS}",  # WhatsApp on iOS and the web, and the compact forms of others.
        rf"{_STAMP} {_SENDER}",  # Discord, exported.
        rf"(?P<sent>{_DATE},? (?:\w{{1,3}} )?{_TIME}) [-–] (?:{_SAYS}|(?P<notice>.+))",  # Android.
        rf"{_SENDER}, {_STAMP}:?",  # Telegram.
        rf"{_SENDER} — (?P<sent>(?:{_DATE},? |(?:[^\W\d]+ ){{1,3}})?{_TIME})",  # Discord, copied.
    )
)
# Code fences, and remarks such as <This message was edited> in whichever language.
_MARKUP = re.compile(r"```(?:te?xt$)?|(?<=\S) <[^<>]{1,60}>$")


def split_chat(text: str) -> list[Message]:
    """The messages, or none where the text is not a chat."""
    found: list[tuple[str, str, list[str]]] = [("", "", [])]
    for written in text.splitlines():
        line = tidy(_INVISIBLE.sub("", written))
        if prefix := _prefix(line):
            named = prefix.groupdict()
            found.append(((named["sender"] or "").lstrip("~ "), named["sent"], []))
            line = named.get("text") or named.get("notice") or ""
        found[-1][2].append(_MARKUP.sub("", line))
    if len(found) == 1:
        return []
    messages = (Message(sender, sent, "\n".join(lines).strip()) for sender, sent, lines in found)
    return [message for message in messages if message.text]


def _prefix(line: str) -> re.Match[str] | None:
    # A date in a list's comment, or in JSON or XML, does not make it a chat.
    if line.startswith(("#", "//", "<", "{", '"')):
        return None
    return next(filter(None, (each.fullmatch(line) for each in _PREFIXES)), None)
