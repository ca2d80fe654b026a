"""A game's cards as a Cockatrice card database, version 4."""

import re
from xml.etree.ElementTree import Element, SubElement, indent, tostring

from cardbase.spreadsheets.writing.escaping import xml_text
from rules import Card, CardPool, fold
from rules.markup import plain


def cockatrice_cards(pool: CardPool) -> bytes:
    root = Element("cockatrice_carddatabase", version="4")
    sets, cards = SubElement(root, "sets"), SubElement(root, "cards")
    codes: dict[str, str] = {}
    for card in pool.search():
        cards.append(_card(pool, card, codes))
    for name, code in codes.items():
        edition = SubElement(sets, "set")
        _child(edition, "name", code)
        _child(edition, "longname", name)
    indent(root)
    return bytes(tostring(root, "utf-8", xml_declaration=True)) + b"\n"


def _card(pool: CardPool, card: Card, codes: dict[str, str]) -> Element:
    element = Element("card")
    _child(element, "name", pool.names.label(card))  # Cockatrice keeps one card for each name.
    _child(element, "text", _public_text(pool, card, "text"))
    properties = SubElement(element, "prop")
    for tag, text in _properties(pool, card).items():
        _child(properties, tag, text)
    for printing in card.printings or (None,):
        # The schema wants every card in a set.
        name = (printing and printing.edition) or pool.game.name
        term = pool.game.terms["edition"].find(name)
        placed = _child(element, "set", codes.setdefault(name, (term and term.code) or name))
        for key, field in (("num", "number"), ("rarity", "rarity")):
            value = printing.values.get(field) if printing else None
            if value and not pool.game.fields[field].private:
                placed.set(key, xml_text(_text(value)))
    return element


def _properties(pool: CardPool, card: Card) -> dict[str, str]:
    """Every field, and then the properties that Cockatrice itself shows and filters by."""
    properties = {
        _tag(field.name): text
        for field in pool.game.fields.values()
        if not field.on_printing and field.name not in ("name", "text")
        if (text := _public_text(pool, card, field.name))
    }
    types, tribes = (card.terms(name) if name in properties else () for name in ("type", "tribe"))
    known = {
        "type": " — ".join(filter(None, (" ".join(types), " ".join(tribes)))),
        "maintype": "".join(types[-1:]),
        "manacost": properties.get("cost", ""),
        "cmc": properties.get("cost", ""),
    }
    return properties | {tag: text for tag, text in known.items() if text}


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
