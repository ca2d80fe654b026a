"""A game's cards as a Cockatrice card database, version 4."""

import re
import tomllib
from collections.abc import Callable
from functools import cache
from pathlib import Path
from uuid import NAMESPACE_URL, uuid5
from xml.etree.ElementTree import Element, SubElement, indent, tostring

from cardbase.spreadsheets.writing.escaping import xml_text
from rules import Card, CardPool, Game, Printing, fold
from rules.markup import plain

_MIDDLE_ROW, _FRONT_ROW = "1", "2"


def cockatrice_cards(
    pool: CardPool,
    is_landscape: Callable[[Card], bool] = lambda _card: False,
    picture_url: Callable[[Card, Printing | None], str] | None = None,
) -> bytes:
    root = Element("cockatrice_carddatabase", version="4")
    sets, cards = SubElement(root, "sets"), SubElement(root, "cards")
    in_use, letters = list(pool.search()), _color_letters(pool)
    tokens, editions = set(pool.links.tokens_for(in_use)), {}
    for card in in_use:
        element = SubElement(cards, "card")
        _child(element, "name", pool.names.label(card))  # Cockatrice keeps one card for each name.
        _child(element, "text", _public_text(pool, card, "text"))
        properties, listed = _properties(pool, card, letters), SubElement(element, "prop")
        for tag, text in properties.items():
            _child(listed, tag, text)
        for printing in card.printings or (None,):
            placed = _add_printing(element, pool, card, printing)
            editions[set_code(pool.game, printing)] = _edition(pool.game, printing)
            if picture_url:
                placed.set("picurl", picture_url(card, printing))
        _add_related(element, pool, card)
        if card in tokens:
            _child(element, "token", "1")
        _child(element, "tablerow", _table_row(properties))
        if is_landscape(card):
            _child(element, "landscapeOrientation", "1")
    for code, name in editions.items():
        edition = SubElement(sets, "set")
        _child(edition, "name", code)
        _child(edition, "longname", name)
    indent(root)
    return bytes(tostring(root, "utf-8", xml_declaration=True)) + b"\n"


def set_code(game: Game, printing: Printing | None) -> str:
    term = game.terms["edition"].find(name := _edition(game, printing))
    return (term and term.code) or name


def printing_uuid(pool: CardPool, card: Card, printing: Printing | None) -> str:
    """Give the id by which Cockatrice tells printings apart. It is the same on every site."""
    alike = [p for p in card.printings if printing and p.edition == printing.edition]
    place = alike.index(printing) if printing in alike else 0
    parts = (pool.game.slug, pool.names.label(card), _edition(pool.game, printing), place)
    return str(uuid5(NAMESPACE_URL, ascii(parts)))


def _edition(game: Game, printing: Printing | None) -> str:
    return (printing and printing.edition) or game.name  # The schema wants every card in a set.


def _add_printing(
    parent: Element, pool: CardPool, card: Card, printing: Printing | None
) -> Element:
    placed = _child(parent, "set", set_code(pool.game, printing))
    placed.set("uuid", printing_uuid(pool, card, printing))
    for key, field in (("num", "number"), ("rarity", "rarity")):
        value = printing.values.get(field) if printing else None
        if value and not pool.game.fields[field].private:
            placed.set(key, xml_text(_text(value)))
    return placed


def _add_related(parent: Element, pool: CardPool, card: Card) -> None:
    if reverse := pool.links.reverse_of(card):
        _child(parent, "related", pool.names.label(reverse)).set("attach", "transform")
    for token in pool.links.tokens_of(card):
        _child(parent, "related", pool.names.label(token))


def _properties(pool: CardPool, card: Card, letters: dict[str, str]) -> dict[str, str]:
    """Every field, and then the properties that Cockatrice itself shows and filters by."""
    properties = {
        _tag(field.name): text
        for field in pool.game.fields.values()
        if not field.on_printing and field.name not in ("name", "text")
        if (text := _public_text(pool, card, field.name))
    }
    types, tribes = (card.terms(name) if name in properties else () for name in ("type", "tribe"))
    colors = "".join(letters.get(name, "") for name in card.terms("color"))
    stats = (_stat(pool.game, properties, words) for words in _words("pt").values())
    known = {
        "type": " — ".join(filter(None, (" ".join(types), " ".join(tribes)))),
        "maintype": "".join(types[-1:]),
        "manacost": properties.get("cost", ""),
        "cmc": properties.get("cost", ""),
        "colors": colors,
        "coloridentity": colors,
        "pt": "/".join(filter(None, stats)),
    }
    return properties | {tag: text for tag, text in known.items() if text}


def _stat(game: Game, properties: dict[str, str], words: tuple[str, ...]) -> str:
    fields = filter(None, map(game.find_field, words))
    return next(filter(None, (properties.get(_tag(field.name)) for field in fields)), "")


def _table_row(properties: dict[str, str]) -> str:
    types = fold(properties.get("type", "").partition(" — ")[0]).split()
    rows = (row for row, words in _words("rows").items() if any(each in words for each in types))
    return next(rows, _FRONT_ROW if "pt" in properties else _MIDDLE_ROW)


def _color_letters(pool: CardPool) -> dict[str, str]:
    """Give each colour one letter: that of Cockatrice's frame for it, or else one of its own."""
    frames = _words("colors")
    letters: dict[str, str] = {}
    for term in pool.index.terms("color"):
        spelt = set(map(fold, term.spellings))
        named = (letter for letter, words in frames.items() if not spelt.isdisjoint(words))
        lettered = (letter for letter in frames if fold(letter) in spelt)
        free = (
            c for c in term.name.upper() if c.isalnum() and c not in (*frames, *letters.values())
        )
        letters[term.name] = next(named, "") or next(lettered, "") or next(free, "")
    return letters


@cache
def _words(table: str) -> dict[str, tuple[str, ...]]:
    tables = tomllib.loads(Path(__file__).with_suffix(".toml").read_text(encoding="utf-8"))
    return {key: tuple(words.split(", ")) for key, words in tables[table].items()}


def _public_text(pool: CardPool, card: Card, name: str) -> str:
    """The file is for handing to players, so it leaves out private fields whoever writes it."""
    field = pool.game.fields[name]
    if field.private or not card.each(name):
        return ""
    typed = card.printings[0].written.get(name) if card.printings else None
    text = typed or _text(card.get(name))
    return plain(text, pool.game.markup_of(field, text))


def _tag(name: str) -> str:
    return re.sub(r"[^a-z0-9_-]", lambda match: f"u{ord(match[0]):x}", fold(name))


def _text(value: object) -> str:
    return ", ".join(value) if isinstance(value, tuple) else str(value)


def _child(parent: Element, tag: str, text: str) -> Element:
    child = SubElement(parent, tag)
    child.text = xml_text(text)
    return child
