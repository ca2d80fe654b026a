"""Decklists for Cockatrice (`.cod`), and for LackeyCCG and Magic Online (both `.dek`).

Neither of the two forms that are written has room for all that a deck holds. The rest goes in a
note of JSON: the text of a Cockatrice card, and a `note` element in a Lackey card.
"""

import json
import re
from collections import Counter
from collections.abc import Iterator
from dataclasses import replace
from typing import Any
from xml.etree.ElementTree import Element, ParseError, SubElement, TreeBuilder, indent, tostring
from xml.parsers.expat import ErrorString

from defusedxml import DefusedXmlException
from defusedxml.ElementTree import DefusedXMLParser

import rules
from cardbase.spreadsheets.writing.cockatrice import printing_uuid, set_code
from cardbase.spreadsheets.writing.escaping import xml_text
from decks.files.headers import fill_row
from decks.files.rows import Listing, ListRow, printings_of
from rules.decklist.zones import considering_zone, find_heading
from rules.model.decks import CONSIDERING
from rules.model.game import MAIN

_START = re.compile(r"\s*<(?:\?xml|!|(?:\w+:)?(?:cockatrice_deck|deck|html)\b)", re.IGNORECASE)
_BARE_AMPERSAND = re.compile(r"&(?!#?\w{1,32};)")
_FORMAT_COMMENT = re.compile(r"Format: (.+)\n*")
_LINE = " line"  # No real attribute has a space in its name.


def write_cod(pool: rules.CardPool, listing: Listing) -> str:
    root = Element("cockatrice_deck", version="1")
    SubElement(root, "deckname").text = listing.title
    # Cockatrice's schema has no element for the format.
    format = f"Format: {listing.format}\n\n" if listing.format else ""
    SubElement(root, "comments").text = (format + listing.notes).strip()
    # Cockatrice plays only the first two zones, and its players keep a leader in the second.
    places = {MAIN: "main", "": "main", CONSIDERING: "maybeboard"}
    for name in ("main", "side", "maybeboard"):
        rows = [row for row in listing.rows if places.get(row.zone, "side") == name]
        zone = SubElement(root, "zone", name=name) if rows else root
        for row in rows:
            named = _cockatrice_printing(pool, row)
            card = SubElement(zone, "card", {"number": str(row.count), "name": row.name} | named)
            note = {"edition": row.edition, "number": row.number}
            if (named.get("setShortName"), named.get("collectorNumber", "")) == (*note.values(),):
                note = {}
            if row.unknown or row.zone != _zone_without_note(pool, name, row.name):
                note["zone"] = row.zone
            card.text = _note(row, note)
    return _document(root)


def _cockatrice_printing(pool: rules.CardPool, row: ListRow) -> dict[str, str]:
    """Name a printing as Cockatrice does. Its schema is older, and lacks these attributes."""
    found = [] if row.unknown else printings_of(pool, pool.names.find(row.name), row)
    if not found:
        return {}
    card, printing = found[0]
    named = {
        "setShortName": set_code(pool.game, printing) if printing.edition else "",
        "collectorNumber": printing.number,
        "uuid": printing_uuid(pool, card, printing),
    }
    return {name: text for name, text in named.items() if text}


def write_dek(pool: rules.CardPool, listing: Listing) -> str:
    root = Element("deck", version="0.8")
    meta = SubElement(root, "meta")
    SubElement(meta, "game").text = pool.game.slug
    SubElement(meta, "title").text = listing.title
    for tag, text in (("format", listing.format), ("description", listing.notes)):
        if text:
            SubElement(meta, tag).text = text
    zones: dict[str, Element] = {}
    for row in listing.rows:
        name = _superzone(pool, row.zone or MAIN)
        if name not in zones:
            zones[name] = SubElement(root, "superzone", name=name)
        card = Element("card")
        SubElement(card, "name").text = row.name
        SubElement(card, "set").text = row.edition
        kept = {"count": str(row.count), "zone": row.zone} if row.unknown else {}
        if note := _note(row, {"number": row.number, **kept}):
            SubElement(card, "note").text = note
        zones[name].extend([card] * (1 if row.unknown else row.count))
    return _document(root)


def is_xml(text: str) -> bool:
    return bool(_START.match(text))


def read_xml(pool: rules.CardPool, text: str) -> Listing:
    root = _parse(text)
    if root.tag == "cockatrice_deck":
        return _read_cod(pool, root)
    if root.tag == "deck" and (root.find("superzone") is not None or root.find("meta") is not None):
        _refuse_strays(root, "superzone")
        about = (root.findtext(f"meta/{tag}", "") for tag in ("title", "format", "description"))
        title, format, notes = about
        return Listing(list(_dek_rows(root)), title, format, notes)
    if root.tag == "deck" and {"cards", "netdeckid"} & {child.tag for child in root}:
        return Listing([_online_row(pool, card) for card in root.iter("cards")])
    raise _place(root).refuse("list_other_xml")


def _read_cod(pool: rules.CardPool, root: Element) -> Listing:
    title, format, notes = (root.findtext(tag, "") for tag in ("deckname", "format", "comments"))
    if (comment := _FORMAT_COMMENT.match(notes)) and pool.game.find_format(comment[1]):
        format, notes = format or comment[1], notes[comment.end() :]
    listing = Listing(list(_cod_rows(pool, root)), title, format, notes)
    if root.find("zone[@name='tokens']/card") is not None:
        listing.notices.append(rules.Problem("list_part_skipped", {"name": "tokens"}))
    _refuse_strays(root, "zone")
    return listing


def _online_row(pool: rules.CardPool, card: Element) -> ListRow:
    name, aside = card.get("name", ""), card.get("sideboard", "").lower() in ("true", "1")
    cells = {"name": name, "id": card.get("catid", ""), "count": card.get("quantity", "")}
    cells["zone"] = _zone_without_note(pool, "side" if aside else "main", name)
    return fill_row(_place(card), cells)


def _cod_rows(pool: rules.CardPool, root: Element) -> Iterator[ListRow]:
    for zone in root.iterfind("zone"):
        zone_name = zone.get("name", "main")
        for card in zone.iterfind("card") if zone_name != "tokens" else ():
            name = card.get("name", "")
            cells = {
                "name": name,
                "count": card.get("number", ""),
                "zone": _zone_without_note(pool, zone_name, name),
                "edition": card.get("setshortname", ""),
                "number": card.get("collectornumber", ""),
            }
            yield fill_row(_place(card), cells | _read_note(card.text))


def _dek_rows(root: Element) -> Iterator[ListRow]:
    """Copies become one row, at the line of the first."""
    counts: Counter[ListRow] = Counter()
    lines: dict[ListRow, int] = {}
    for zone in root.iterfind("superzone"):
        for card in zone.iterfind("card"):
            cells = {"name": card.findtext("name", ""), "edition": card.findtext("set", "")}
            cells["zone"] = zone.get("name", "")
            row = fill_row(_place(card), cells | _read_note(card.findtext("note")))
            if row.unknown:
                yield row
            else:
                counts[replace(row, line=0)] += row.count
                lines.setdefault(replace(row, line=0), row.line)
    yield from (replace(row, count=count, line=lines[row]) for row, count in counts.items())


def _refuse_strays(root: Element, zone_tag: str) -> None:
    placed = set(root.iterfind(f"{zone_tag}/card"))
    for card in root.iter("card"):
        if card not in placed:
            raise _place(card).refuse("list_card_outside_zone", name=zone_tag)


def _zone_without_note(pool: rules.CardPool, zone_name: str, card_name: str) -> str:
    """Cockatrice knows no leader, so in either of its zones a card goes to one that takes it."""
    if zone_name == "main" or (zone_name == "side" and not find_heading(pool.game, "side")):
        taken = [pool.zone_for(card) for card in pool.names.find(card_name)[:1]]
        if zone_name == "main":
            return taken[0] if taken else ""
        return taken[0] if taken and taken[0] != MAIN else zone_name
    return considering_zone(pool.game) if zone_name == "maybeboard" else zone_name


def _superzone(pool: rules.CardPool, zone_id: str) -> str:
    zone = pool.game.zones.get(zone_id)
    names = ["Deck", zone.label] if zone else []
    return next((name for name in names if find_heading(pool.game, name) is zone), zone_id)


def _note(row: ListRow, parts: dict[str, str]) -> str:
    parts = {**parts, "printing": row.printing, "unknown": row.unknown}
    if xml_text(row.name) != row.name:
        parts["name"] = row.name
    given = {part: text for part, text in parts.items() if text or part == "zone"}
    return json.dumps(given) if given else ""


def _read_note(text: str | None) -> dict[str, str]:
    try:
        note = json.loads(text) if text else {}
    except (ValueError, RecursionError):
        return {}
    parts = note.items() if isinstance(note, dict) else ()
    return {part: value for part, value in parts if isinstance(value, str)}


def _document(root: Element) -> str:
    indent(root)
    body = tostring(root, encoding="unicode", short_empty_elements=root.tag != "deck")
    return '<?xml version="1.0" encoding="UTF-8"?>\n' + xml_text(body) + "\n"


def _place(element: Element) -> ListRow:
    return ListRow("", line=int(element.attrib[_LINE]))


def _parse(text: str) -> Element:
    """Names lose their case and namespace, and each element learns its line."""
    body = text.lstrip()
    skipped = text.count("\n", 0, len(text) - len(body))
    if "<![CDATA[" not in body:
        body = _BARE_AMPERSAND.sub("&amp;", body)

    def element(tag: Any, attributes: dict[Any, Any]) -> Element:
        plain = {name.lower(): value for name, value in attributes.items()}
        plain[_LINE] = str(expat.CurrentLineNumber + skipped)
        return Element(tag.rpartition("}")[2].lower(), plain)

    parser: Any = DefusedXMLParser(target=TreeBuilder(element_factory=element))
    expat = parser.parser
    try:
        parser.feed(body)
        root: Element = parser.close()
    except DefusedXmlException:
        raise ListRow("", line=expat.CurrentLineNumber + skipped).refuse("list_entities") from None
    except ParseError as error:
        place = ListRow("", line=error.position[0] + skipped)
        raise place.refuse("list_bad_xml", cause=ErrorString(error.code)) from None
    return root
