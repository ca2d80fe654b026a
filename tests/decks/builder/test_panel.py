import re

import pytest
from django.template.loader import render_to_string

from decks.display.charts import charts_of
from decks.display.grouping import grouped
from decks.display.outline import Outline
from decks.models import Deck
from decks.store.checking import check_stored
from rules import Card, Entry


def typed(builder, text):
    return builder.client.get(f"{builder.url}quick-add/", {"q": text}).json()


def entries(field, *values):
    return [Entry("main", Card(n, "Imp", {field: value}), 2) for n, value in enumerate(values)]


@pytest.mark.parametrize(
    ("text", "count"),
    [
        ("vigil angel", 1),
        ("3 VÍGIL  angel", 3),
        ("deck: vigil angel x2", 2),
        ("-1 Vigil Angel", -1),
    ],
)
def test_quick_add_reads_a_count_and_a_folded_name(builder, text, count):
    before, reading = builder.copies("Vigil Angel"), typed(builder, text)
    assert reading["doubt"] == ""
    builder.send(reading["options"][0]["step"])
    assert builder.copies("Vigil Angel") == before + count


@pytest.mark.parametrize("text", ["3 vigil angle", "3 vigil a"])
def test_quick_add_only_suggests_a_near_miss(builder, text):
    reading = typed(builder, text)
    assert "No card is called" in reading["doubt"]
    assert reading["options"][0]["label"] == "+3 Vigil Angel"


@pytest.mark.parametrize("text", ["", "0 vigil angel", "qqqq", "deck:", "\0"])
def test_quick_add_offers_nothing_for_nonsense(builder, text):
    reading = typed(builder, text)
    assert reading["doubt"]
    assert reading["options"] == []


def test_an_unknown_line_offers_its_suggestions(builder):
    line = {"op": "keep_line", "line": 1200, "text": "2 Vigl", "suggestions": ["Vigil Angel"]}
    panel = builder.send(line).json()["panel"]
    assert f'data-line="1200" data-card="{builder.id("Vigil Angel")}">Use Vigil Angel' in panel


@pytest.mark.parametrize("field", ["type", "cost", "color", "tribe", "no-such-field"])
def test_every_grouping_holds_each_card_once(builder, field):
    builder.client.cookies["deck_group"] = field
    state = builder.state()
    assert state["group"] == field.replace("no-such-field", "type")
    assert sum(map(int, re.findall(r"· (\d+)</span></h4>", state["panel"]))) == 40


def test_costs_group_as_numbers_with_blanks_last(bundled):
    game = bundled("nameless").game
    groups = grouped(game, game.fields["cost"], entries("cost", None, 10, "X", 2, 0))
    assert [label.removeprefix("Energy: ") for label, _ in groups] == ["0", "2", "10", "X", "none"]


@pytest.mark.parametrize(
    ("costs", "bars"),
    [
        ((1, 3, 3, "X"), {"1": 2, "2": 0, "3": 4}),
        ((1, 1, 10, 1_000_000, 1), {"1": 6, **dict.fromkeys("23456789", 0), "10+": 4}),
        ((500, 1200), {"500": 2, "1200": 2}),
        ((-1, 0.5), {"-1": 2, "0.5": 2}),
    ],
)
def test_the_curve_suits_the_costs(bundled, costs, bars):
    [curve] = charts_of(bundled("nameless").game, entries("cost", *costs))
    assert {bar.label: bar.count for bar in curve.bars} == bars


def test_the_panel_has_no_controls_unless_asked(builder):
    builder.send({"op": "keep_line", "line": 1, "text": "2 Vigl"})
    deck = Deck.objects.get()
    outline = Outline(check_stored(deck))
    context = {"deck": deck, "outline": outline, "snapshot": outline.deck.snapshot}
    panel = render_to_string("decks/builder/panel.html", context)
    assert "Vigil Angel</a>" in panel
    assert "2 Vigl" in panel
    assert not re.search("<button|<input", panel)


def test_quick_add_fills_the_considering_list(builder):
    reading = builder.client.get(f"{builder.url}quick-add/", {"q": "maybe: 2 candle acolyte"})
    (option,) = reading.json()["options"]
    state = builder.send(option["step"]).json()
    assert option["zone"] == "Considering"
    assert state["held"][f"{builder.id('Candle Acolyte')}::considering"] == 2
