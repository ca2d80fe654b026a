"""What the default layout shows of a card, measured on the PDF."""

from itertools import combinations
from math import dist

import pypdfium2
import pytest

from cardbase.printing.drawing.steps import POINT, Group, TextLine
from cardbase.printing.faces.styles import FaceStyle
from cardbase.printing.layout.reading import parse_layout
from cardbase.printing.press import Press
from cardbase.printing.text.reflow import reflowed
from rules import Card, InputError, Printing, parse_game
from rules.markup import Span
from tests.printing.faces.test_faces import box, codes, pdf_of, texts

SENTENCE = "Draw a card, then move one ship. "


def press_of(fields=None, layout="", **keys):
    definition = {"format_version": 1, "slug": "quay", "name": "Quay", "keep_cells": True}
    game = parse_game(definition | {"fields": fields or {}, "formats": {"open": {}}} | keys)
    return Press(game, parse_layout(f"format_version = 1\n{layout}", game), {}.get)


def card(printing=None, written=None, **values):
    return Card(1, "Ada", values, printings=(Printing(1, printing or {}, written=written or {}),))


def said(press, card):
    return texts([press.face(card)])[0]


def lines(face):
    """Each line of a face, by its text."""
    found = (step for step in face.steps if isinstance(step, TextLine))
    return {"".join(run.text for run in line.runs): line for line in found}


def fonts(face):
    return {run.text.strip(): run.font for line in lines(face).values() for run in line.runs}


def has_art(face):
    return any(isinstance(step, Group) and step.clip for step in face.steps)


def test_values_show_as_typed_and_with_their_labels():
    press = press_of(
        {"range": {"type": "terms", "separator": "/"}, "agent": "number", "odds": "text"}
        | {"cost_type": "terms", "swift": "flag", "slow": "flag"}
        | {"wave": {"type": "number", "printing": True}}
    )
    values = {"range": ("5", "10 m"), "agent": 7, "odds": "25%", "cost_type": ("wood",)}
    written = {"range": "5/5/10 m", "agent": "007", "swift": "x", "slow": "No"}
    text = said(press, card({"wave": 3}, written, **values, swift=True, type=("Friend",)))
    wanted = ["Range: 5/5/10 m", "007 Agent", "25% Odds", "Cost type: wood", "Swift", "3 Wave"]
    assert [each for each in wanted if text.count(each) != 1] == []
    assert "Friend" in text
    assert "Slow" not in text


def test_terms_keep_their_separator():
    press = press_of({"recipe": {"type": "terms", "separator": "/"}})
    assert "Recipe: Net/Rope" in said(press, card(recipe=("Net", "Rope")))


@pytest.mark.parametrize("key", [{"face": False}, {"private": True}])
def test_a_field_can_stay_off_the_face(key):
    own = {"cost": "number", "notes": "text", "guild": "terms", "subtitle": "text"}
    fields = {name: {"type": kind} | key for name, kind in own.items()}
    press = press_of(fields | dict.fromkeys(["text", "flavor", "artist", "type"], key))
    hidden = dict.fromkeys(["notes", "subtitle", "text"], "Secret")
    terms = dict.fromkeys(["guild", "type"], ("Secret",))
    printed = {"flavor": "Secret", "artist": "Secret"}
    assert said(press, card(printed, cost=7, **hidden, **terms)) == "Ada"


def test_a_card_without_a_name_gives_its_text_the_room():
    found = lines(press_of({"name": {"face": False}}).face(card(text="Tell a lie.")))
    assert [(text, round(line.size / POINT)) for text, line in found.items()] == [
        ("Tell a lie.", 16)
    ]


def test_other_text_fields_are_labelled_paragraphs_with_their_lines():
    press = press_of({"attacks": "text", "weakness": "text"})
    found = lines(press.face(card(attacks="Nip 20\nBite 30", weakness="Fire ×2")))
    assert list(found)[1:] == ["Attacks: Nip 20", "Bite 30", "Weakness: Fire ×2"]
    assert said(press_of({"line1": "text"}), card(line1="Block.")) == "Ada Block."


@pytest.mark.parametrize(
    ("typed", "wanted"),
    [
        ("Whenever this ship leaves a harbour, you\nmay rest.\nSail.", 2),
        ("Ram · cost Wind, Wind · damage 20 or 30\nBoard · cost Wind", 2),
        ("Wind\nWind\nTide", 1),
        ("Wind\nTide", 2),
    ],
)
def test_only_lines_that_were_wrapped_or_spell_symbols_are_joined(typed, wanted):
    [joined] = reflowed((Span(typed),))
    assert len(joined.text.splitlines()) == wanted
    face = press_of().face(card(text=typed))
    assert lines(face).keys() == lines(press_of().face(card(text=joined.text))).keys()


def test_symbols_are_drawn():
    face = press_of().face(card(text="⟳, 2 ⬡: gain ♥"))
    assert (texts([face]), codes(face)) == (["Ada ⟳, 2 ⬡: gain ♥"], [])


def test_a_keyword_is_added_only_where_the_text_lacks_it():
    press = press_of()
    assert said(press, card(keyword=("Guard",), text="Guard.")) == "Ada Guard."
    assert said(press, card(keyword=("Guard",), text="Rest.")) == "Ada Rest. Keyword: Guard"


def test_the_subtitle_is_under_the_name_and_a_short_cost_beside_it():
    mana = {"type": "text", "aliases": ["cost"]}
    press = press_of({"mana": mana, "epithet": {"type": "text", "aliases": ["subtitle"]}})
    found = lines(press.face(card(mana="2GG", epithet="The Bold")))
    assert set(found) == {"Ada", "The Bold", "2GG", "Mana"}
    assert found["Ada"].baseline < found["The Bold"].baseline < 13
    assert found["2GG"].x > 45
    assert found["Mana"].baseline < 13
    assert "Mana: Discard two cards" in said(press, card(mana="Discard two cards"))
    assert said(press_of({"cost": "number"}), card(cost=3)) == "Ada 3"


def test_the_art_shrinks_and_goes_before_the_text_falls_below_seven_points():
    press = press_of({"might": "number"})
    seen = []
    for repeats in range(2, 50, 3):
        face = press.face(card(text=SENTENCE * repeats, might=2))
        size = min(line.size for text, line in lines(face).items() if "ship" in text) / POINT
        seen.append((has_art(face), round(size, 2) >= 7))
        assert "text_overflow" not in codes(face)
    assert list(dict.fromkeys(seen)) == [(True, True), (False, True), (False, False)]


def test_text_without_spaces_wraps_at_seven_points():
    found = lines(press_of().face(card(text="가나다" * 12)))
    assert min(line.size for line in found.values()) / POINT >= 7


@pytest.mark.parametrize("size", [(63, 88), (44, 67), (70, 120), (88, 63)])
@pytest.mark.parametrize("count", [4, 25])
def test_however_many_fields_there_are_none_is_cut_or_covered(size, count):
    kinds = {"n": "number", "t": "text", "k": "terms"}
    press = press_of({f"{c}{n}": kind for c, kind in kinds.items() for n in range(count)})
    values = {}
    for n in range(count):
        values |= {f"n{n}": 700 + n, f"t{n}": f"oath{n}.", f"k{n}": (f"kin{n}.",)}
    style = FaceStyle(*size)
    face = press.face(card(**values), None, style)
    text = texts([face], style)[0]
    wanted = [value[0] if isinstance(value, tuple) else str(value) for value in values.values()]
    assert [each for each in wanted if text.count(each) != 1] == []
    page = pypdfium2.PdfDocument(pdf_of([face], style))[0].get_textpage()
    rects = [page.get_rect(n) for n in range(page.count_rects())]
    for a, b in combinations(rects, 2):
        assert min(min(a[2], b[2]) - max(a[0], b[0]), min(a[3], b[3]) - max(a[1], b[1])) < 0.3


def test_a_layouts_box_can_name_a_printings_own_field():
    layout = box("text", text="Wave {wave}", when="wave>2")
    press = press_of({"wave": {"type": "number", "printing": True}}, layout)
    assert [said(press, card({"wave": wave})) for wave in (3, 1)] == ["Wave 3", ""]


def test_a_layout_cannot_name_a_private_field():
    with pytest.raises(InputError) as refused:
        press_of({"notes": {"type": "text", "private": True}}, box("text", text="{notes}"))
    assert [(p.key, p.code) for p in refused.value.problems] == [("box.1.text", "private_field")]


@pytest.mark.parametrize(
    ("markup", "text"),
    [
        ("markdown", r"Draw **one** _card_ ***now***<br>Rest\n<u>3*2*1</u>"),
        ("html", r"Draw <b>one</b> <i>card</i> <b><i>now</i></b><br>Rest\n<u>3*2*1</u>"),
    ],
)
def test_markup_is_drawn_only_in_a_game_that_has_it(markup, text):
    face = press_of(markup=markup).face(card(text=text))
    assert list(lines(face))[1:] == ["Draw one card now", "Rest", "<u>3*2*1</u>"]
    styles = [fonts(face)[word].partition("-")[2] for word in ("Draw", "one", "card", "now")]
    assert styles == ["Regular", "Bold", "It", "BoldIt"]
    assert said(press_of(), card(text=text)) == f"Ada {text}"


def test_with_markup_an_icon_may_be_in_any_brackets():
    gain, icons = card(text="a {gold} b {{GOLD}} c [gold] d [iron]"), 'icons = { gold = "coin" }'
    presses = [press_of(layout=f"roundels = false\n{icons}", **k) for k in ({"markup": "html"}, {})]
    drawn = [list(lines(press.face(gain)))[1:] for press in presses]
    assert drawn == [["a ", " b ", " c ", " d [iron]"], ["a ", " b {{GOLD}} c [gold] d [iron]"]]


def test_the_fingerprint_follows_typed_cells_and_markup():
    fields, seven = {"agent": "number"}, card(agent=7)
    prints = [
        press_of(fields).fingerprint(seven),
        press_of(fields).fingerprint(card(written={"agent": "007"}, agent=7)),
        press_of(fields, markup="html").fingerprint(seven),
        press_of({"agent": {"type": "number", "face": False}}).fingerprint(seven),
    ]
    assert len(set(prints)) == 4


def test_plates_shrink_a_little_rather_than_leave_one_alone_on_a_row():
    names = ("skill_combat", "xp", "skill_agility", "health", "sanity")
    face = press_of(dict.fromkeys(names, "number")).face(card(**dict.fromkeys(names, 1)))
    labels = [line for text, line in lines(face).items() if text[0] in "SXH"]
    assert (len(labels), len({line.baseline for line in labels})) == (5, 1)


def test_nulls_are_not_printed_and_a_dash_only_in_a_numbers_place():
    press = press_of(
        {"might": {"type": "number"}, "speed": {"type": "number"}, "year": {"type": "text"}}
    )
    face = said(press, card(written={"type": "-", "might": "#N/A"}, year="null"))
    assert face.strip() == "Ada"
    assert "Speed" in said(press, card(written={"speed": "-"}))


def test_values_that_crowd_the_strip_move_to_an_empty_text_box():
    press = press_of({"gives": "terms", "needs": "terms"})
    few = {"gives": ("wood",), "needs": ("rope",)}
    many = few | {"needs": ("iron", "rope", "sailcloth", "tar", "timber", "wax")}
    assert "Gives: wood · Needs: rope" in lines(press.face(card(**few)))
    assert lines(press.face(card(**many)))["Gives: wood"].size / POINT == pytest.approx(9)
    assert "Gives: wood" not in lines(press.face(card(**many, text=SENTENCE)))


@pytest.mark.parametrize("cost", ["2 AP", "10 MP", "1 / 2"])
def test_a_cost_with_its_unit_stays_within_its_circle(cost):
    badge = box("badge", 10, 39.8, 8.4, 8.4, shape="circle", size=13, padding=0.8, text="{cost}")
    face = press_of({"cost": "text"}, badge).face(card(cost=cost))
    page = pypdfium2.PdfDocument(pdf_of([face]))[0].get_textpage()
    rects = [[side * POINT for side in page.get_rect(n)] for n in range(page.count_rects())]
    corners = [(x, y) for each in rects for x in each[::2] for y in each[1::2]]
    assert max(dist(corner, (14.2, 44)) for corner in corners) < 4
    assert min(line.size for line in lines(face).values()) / POINT > 6


def test_many_cells_that_do_not_apply_are_blanks_and_a_few_are_printed():
    press = press_of({"might": "number", "speed": "number", "reach": "number", "toll": "number"})
    few = {"might": "N/A", "speed": "N/A"}
    assert said(press, card(written=few, toll=2)).count("N/A") == 2
    assert said(press, card(written=few | {"reach": "n/a"}, toll=2)).split() == ["Ada", "2", "Toll"]
