"""What designers do to a workbook after its first import, none of which adds to the box."""

import json

import pytest

from tests.workshop.imports.test_file_forms import xlsx as book

HEADER = ["Name", "Type", "Cost", "Text"]
NAMES = ["Gull", "Tern", "Auk", "Skua", "Loon", "Teal", "Smew", "Knot", "Ruff", "Rail"]
ROWS = [
    [name, ("Diver", "Wader")[n % 2], n, f"Steal {n} coins from each player."]
    for n, name in enumerate(NAMES)
]
CARDS = [HEADER, *ROWS]
EDITED = [HEADER, ["Gull", "Diver", 9, ROWS[0][3]], *ROWS[1:]]
TWO_TABS = {"Coast": [HEADER, *ROWS[:5]], "Marsh": [HEADER, *ROWS[5:]]}
ONE_OF_EACH = dict.fromkeys(NAMES, 1)


def text(rows):
    return "".join(",".join(map(str, row)) + "\n" for row in rows)


def with_column(header, cells):
    return text([[*HEADER, header], *([*row, cell] for row, cell in zip(ROWS, cells, strict=True))])


def box(target):
    return {name: sum(p.copies for p in card.printings) for name, card in target.cards.items()}


def editions(target, name):
    return [printing.edition for printing in target.cards[name].printings]


@pytest.mark.parametrize(
    ("current", "spare"),
    [
        ("Birds", "Copy of Birds"),
        ("Birds", "Copia de Birds"),
        ("Birds", "Birds (2)"),
        ("Birds", "Birds_2"),
        ("Birds", "Birds old"),
        ("Birds v2", "Birds"),
        ("Version 0.10", "Version 0.9"),
        ("Birds 2026-11-02", "Birds 2026-03-30"),
    ],
)
@pytest.mark.parametrize("is_first", [True, False])
def test_a_copy_of_a_tab_is_left_out(game, current, spare, is_first):
    both = book({spare: CARDS, current: EDITED})
    tide = game(both if is_first else book({"Birds": CARDS}))
    result = tide.run(both)
    assert (box(tide), tide.shown("cost")["Gull"]) == (ONE_OF_EACH, "9")
    assert (f"“{spare}” is skipped" if is_first else f"version of “{current}”") in result.err


def test_a_copy_that_is_ticked_is_read_from_then_on(game):
    tide, both = game(book({"Birds": CARDS})), book({"Birds": CARDS, "Birds (2)": CARDS})
    tide.preview(both).choose({"side:Birds (2)": "on"}).apply()
    assert "left out" not in tide.run(both).err
    assert box(tide) == dict.fromkeys(NAMES, 2)


def test_a_copied_tab_that_has_cards_of_its_own_is_read(game):
    others = [HEADER, *([f"Great {name}", *rest] for name, *rest in ROWS)]
    assert len(game(book({"Birds": CARDS, "Copy of Birds": others})).cards) == 20


def test_two_decks_of_the_same_cards_both_count_and_that_is_said_once(command, tmp_path):
    (path := tmp_path / "decks.xlsx").write_bytes(book({"Player 1": CARDS, "Player 2": CARDS}))
    made = command("new_game", "tide", path)
    assert "The box holds 20 cards" in made.out
    assert "[Player 2]: This table and “Player 1” name 10 of the same cards" in made.err
    again = command("import_cards", "tide", path)
    assert ("0 added, 0 changed" in again.out, "same cards" in again.err) == (True, False)


@pytest.mark.parametrize(
    ("current", "spare"),
    [
        ("cards.csv", "cards - Copy.csv"),
        ("cards (1).csv", "cards.csv"),
        ("cards.xlsx", "cards.csv"),
        ("cards.xlsx", "Tide - Birds.csv"),
    ],
)
def test_a_folder_may_hold_a_copy_or_an_export(command, tmp_path, current, spare):
    (folder := tmp_path / "sheets").mkdir()
    newer = book({"Birds": EDITED}) if current.endswith("xlsx") else text(EDITED).encode()
    (folder / current).write_bytes(newer)
    (folder / spare).write_text(text(CARDS))
    made = command("new_game", "tide", folder)
    assert "The box holds 10 cards" in made.out
    assert f"{spare}: This table seems to be a copy or an older version" in made.err


def retold(sentence):
    """The same figures under other names, with another text."""
    return [HEADER, *([f"{name}o", kind, n, sentence % n] for name, kind, n, _ in ROWS)]


@pytest.mark.parametrize("titles", [("Birds", "Birds ES"), ("en", "es"), ("English", "Español")])
@pytest.mark.parametrize("is_first", [True, False])
def test_a_translation_is_left_out(game, titles, is_first):
    both = book({titles[0]: CARDS, titles[1]: retold("Roba %s monedas a cada jugador.")})
    tide = game(both if is_first else book({titles[0]: CARDS}))
    ran = tide.run(both)
    assert box(tide) == ONE_OF_EACH
    assert is_first or f"seems to be “{titles[0]}” in another language" in ran.err


def test_a_translation_that_the_game_has_is_still_read(game):
    both = book({"en": CARDS, "es": retold("Roba %s monedas a cada jugador.")})
    tide = game(both, "--tab", "en", "--tab", "es")
    assert "0 added, 0 changed, 20 unchanged" in tide.run(both).out


def test_the_decks_of_two_nations_are_no_translations(game):
    tide = game(book({"French": CARDS, "Russian": retold("Steal %s cards from one player.")}))
    assert len(tide.cards) == 20


def test_tables_under_one_another_are_no_editions(game):
    tide = game(text([*CARDS[:6], ["Name", "Type", "Rarity", "Text"], *ROWS[5:]]))
    assert {edition for name in NAMES for edition in editions(tide, name)} == {""}


@pytest.mark.parametrize("header", [HEADER, ["Name", "Habits", "Wings", "Call"]])
@pytest.mark.parametrize("is_first", [True, False])
def test_a_tab_that_lists_a_deck_is_left_out(game, header, is_first):
    cards = {"Birds": [header, *([*row[:3], f"Call {row[2]}"] for row in ROWS)]}
    both = book(cards | {"Starter": [["Count", "Name"], *([2, name] for name in NAMES[:6])]})
    tide = game(both if is_first else book(cards))
    assert "0 added, 0 changed" in tide.run(both, "--extend").out
    assert box(tide) == ONE_OF_EACH


def test_a_table_of_figures_about_the_cards_is_left_out(game):
    species = [*NAMES, *(f"Lesser {name}" for name in NAMES)]
    figures = [["Name", "Span", "Mass", "Eggs", "Age"], *([name, 1, 2, 3, 4] for name in species)]
    assert box(game(book({"Birds": CARDS, "Wild": figures}))) == ONE_OF_EACH


@pytest.mark.parametrize(
    ("later", "notice"),
    [
        ([*CARDS, ["Total", None, 45], ["Average", None, 4.5]], "line 13: This row was taken as"),
        ([*CARDS[:5], ["Subtotal", None, 6], [], *CARDS[5:]], "line 6: This row was taken as"),
        ([*CARDS, [], ["Ask whether the late game is too slow."]], "taken as a note"),
        ([*CARDS, [], ["Print on thick paper."]], "taken as a note"),
        ([*CARDS, [], [None, None, "All of these costs are still a guess."]], "taken as a note"),
        (
            [
                [*HEADER, None, "Type", "Count"],
                [*ROWS[0], None, "Diver", 5],
                [*ROWS[1], None, "Wader", 5],
                *ROWS[2:],
            ],
            "[Birds, 2]: This table has no column of names",
        ),
    ],
)
def test_sums_and_notes_around_the_cards_are_no_cards(game, later, notice):
    tide = game(book({"Birds": CARDS}))
    result = tide.run(book({"Birds": later}), "--extend")
    assert ("0 added, 0 changed" in result.out, notice in result.err) == (True, True)


def test_one_long_name_does_not_make_a_card_of_a_note(game):
    cards = [*CARDS, ["The Last of the Great Northern Divers", "Diver", 3, "Dives."]]
    tide = game(book({"Birds": [*cards, [], ["Ask whether the late game is too slow."]]}))
    assert set(tide.cards) == {row[0] for row in cards[1:]}


def test_a_total_is_found_behind_a_column_of_figures(game):
    rows = [["Count", "Name"], *([2, name] for name in NAMES), [20, "Total"]]
    assert box(game(text(rows))) == dict.fromkeys(NAMES, 2)


@pytest.mark.parametrize(
    "last", [["Total Eclipse", None, 3], ["Sum", "Diver", 3, "Add two dice."], ["Great Auk"]]
)
def test_a_last_card_may_look_like_a_sum_or_a_note(game, last):
    assert last[0] in game(book({"Birds": [*CARDS, [], last]})).cards


def test_among_cards_of_figures_a_word_for_a_sum_is_a_name(game):
    assert "Somme" in game("Name,Year\nMarne,1914\nVerdun,1916\nSomme,1916\n").cards


def test_a_card_that_moves_to_another_tab_is_in_the_box_once(game):
    tide = game(book(TWO_TABS))
    tide.run(book({"Coast": [HEADER, *ROWS[:4]], "Marsh": [HEADER, *ROWS[4:]]}))
    assert (box(tide), editions(tide, "Loon")) == (ONE_OF_EACH, ["Marsh"])


def test_a_card_may_be_edited_as_it_moves(game):
    tide = game(book(TWO_TABS))
    tide.run(book({"Coast": [HEADER, *ROWS[1:5]], "Marsh": [*EDITED[:2], *ROWS[5:]]}))
    assert (box(tide), tide.shown("cost")["Gull"]) == (ONE_OF_EACH, "9")


def test_a_namesake_in_another_tab_is_no_move_while_the_card_keeps_its_row(game):
    tide = game(book(TWO_TABS))
    coast = [HEADER, ["Gull", "Wader", 7, "Sink a ship."], *ROWS[1:5]]
    tide.run(book({"Coast": coast, "Marsh": [*EDITED[:2], *ROWS[5:]]}))
    gulls = sorted((c for c in tide.pool.cards if c.name == "Gull"), key=lambda card: card.id)
    assert [(c.number("cost"), c.terms("edition")) for c in gulls] == [
        (7, ("Coast",)),
        (9, ("Marsh",)),
    ]


@pytest.mark.parametrize(("tab", "edition"), [("All", "Marsh"), ("Coast", "Coast")])
def test_tabs_may_be_joined(game, tab, edition):
    tide = game(book(TWO_TABS))
    tide.run(book({tab: CARDS, "Notes": [["Joined in May"]]}))
    assert (box(tide), editions(tide, "Rail")) == (ONE_OF_EACH, [edition])


def test_a_tab_of_cards_without_names_may_be_renamed(game):
    lines = [[f"Tell us about the last time that you saw a {name} in flight."] for name in NAMES]
    lines = [[f"{n}. {line}"] for n, (line,) in enumerate(lines)]
    tabs = {"Mild": [["Text"], *lines[:5]], "Wild": [["Text"], *lines[5:]]}
    tide = game(book(tabs))
    assert "0 added, 0 changed" in tide.run(book({"Tame": tabs["Mild"], "Wild": tabs["Wild"]})).out


@pytest.mark.parametrize(
    ("header", "before", "after"),
    [
        ("Set", "AAAAABBBBB", "AAAAAABBBB"),
        ("Set", "AAAAABBBBB", "AAAAACCCCC"),
        ("Id", [f"B-{n}" for n in range(10)], [*(f"B-{n}" for n in range(9)), "B-77"]),
        ("Id", [f"{n:03}" for n in range(10)], [str(n) for n in range(10)]),
    ],
)
def test_a_corrected_edition_or_id_changes_its_printing(game, header, before, after):
    tide = game(with_column(header, before))
    tide.run(with_column(header, after))
    printings = [printing for name in NAMES for printing in tide.cards[name].printings]
    assert [each.key or each.edition for each in printings] == list(after)


def test_a_whole_set_in_another_edition_is_a_reprint_that_later_imports_leave_alone(game):
    tide = game(first := with_column("Set", ["Base"] * 10))
    tide.run(with_column("Set", ["Foil"] * 10))
    tide.run(first + text([[*ROWS[0], "Promo"]]))
    assert box(tide) == dict.fromkeys(NAMES, 2) | {"Gull": 3}
    assert sorted(editions(tide, "Gull")) == ["Base", "Foil", "Promo"]


def test_a_count_takes_the_place_of_repeated_rows(game):
    tide = game(text([HEADER, *(row for row in ROWS for _ in range(2))]))
    tide.run(with_column("Count", [3] * 10), "--extend")
    assert box(tide) == dict.fromkeys(NAMES, 3)


@pytest.mark.parametrize(
    ("header", "before", "after"),
    [("Set", ["Draft"] * 10, ["Core"] * 10), ("Id", range(10), [f"B-{n}" for n in range(10)])],
)
def test_every_edition_or_id_changes_only_when_that_is_chosen(game, header, before, after):
    tide, later = game(with_column(header, before)), with_column(header, after)
    said = tide.run(later, "--dry-run").err
    assert ("(10, such as that of “Gull”)" in said, "use --replace-printings" in said) == (
        True,
        True,
    )
    preview = tide.preview(later)
    assert "use “Replace printings”" in preview.text
    assert "the sheet lacks, which" not in preview.choose({"replace_printings": "on"}).text
    preview.apply()
    printings = [printing for name in NAMES for printing in tide.cards[name].printings]
    assert [each.key or each.edition for each in printings] == list(after)


@pytest.mark.parametrize("making", ["game", "older"])
def test_a_box_that_holds_cards_twice_can_be_mended(request, making):
    sheets = ["Name,Cost,Set\n" + "".join(f"{n},1,{each}\n" for n in NAMES) for each in "AB"]
    tide = request.getfixturevalue(making)(sheets[0])
    tide.run(sheets[1])
    assert box(tide)["Gull"] == 2
    tide.run(sheets[1] + "Gull,many,A\n", "--replace-printings", "--skip-bad-rows")
    assert box(tide).items() >= (ONE_OF_EACH | {"Gull": 2}).items()
    assert "0 added, 1 changed" in tide.run(sheets[1], "--replace-printings").out
    assert "lacks" not in tide.run(sheets[1]).err


def test_a_sets_own_file_says_nothing_of_its_cards_other_printings(game):
    tide = game(with_column("Set", ["Base"] * 10))
    others = ([f"Great {name}", *rest, "Two"] for name, *rest in ROWS)
    second = text([[*HEADER, "Set"], *([*row, "Two"] for row in ROWS[:4]), *others])
    tide.run(second)
    assert (tide.run(second).err, box(tide)["Gull"]) == ("", 2)


def test_cards_that_go_by_their_text_may_all_be_reworded_under_their_ids(game):
    rows = [[n, f"Name a sea bird that looks like the {name}."] for n, name in enumerate(NAMES)]
    first = text([["Id", "Text"], *rows])
    assert "0 added, 10 changed" in game(first).run(first.replace("Name a", "Draw a")).out


@pytest.mark.parametrize(
    "line", ["Sing verse {} backwards.", "Sing\xa0verse\xa0{}", "{}番を逆さに歌う"]
)
def test_lists_of_texts_can_be_imported_again(game, line):
    lists = {"truth": [line.format(n) for n in range(3)], "dare": [line.format(n) for n in (4, 5)]}
    tide = game(json.dumps(lists))
    lists["dare"].append("Hop")
    assert "1 added, 0 changed, 5 unchanged" in tide.run(json.dumps(lists)).out
    assert tide.shown("text")["Hop"] == "Hop"
