"""Cards that went by an id, a figure or their text get their names."""

import pytest

from tests.workshop.imports.test_changed_workbooks import book, box

NAMES = ["Auk", "Gull", "Tern", "Teal", "Ruff", "Knot", "Skua", "Coot", "Smew", "Rail"]
CARDS = [
    {"Ref": f"C{n + 10}", "Name": name, "Dive": n % 3, "Wing": n % 4 + 1, "Beak": n % 5}
    for n, name in enumerate(NAMES)
]
ASKED = "add:names:name:Name"


def rows(headers, named=10):
    cards = (each | {"Name": each["Name"] * (n < named)} for n, each in enumerate(CARDS))
    return [headers.split(","), *([each[h] for h in headers.split(",")] for each in cards)]


def sheet(headers, named=10):
    return "".join(",".join(map(str, row)) + "\n" for row in rows(headers, named))


def ids(game):
    return {(card.id, card.get("wing"), card.get("beak")) for card in game.pool.cards}


@pytest.mark.parametrize("first", ["Ref,Wing,Beak", "Ref,Name,Wing,Beak"])
def test_cards_that_went_by_a_code_take_their_names_and_keep_it_as_their_id(game, first):
    tide, later = game(sheet(first, named=0)), sheet("Ref,Name,Wing,Beak")
    before = ids(tide)
    waiting = tide.run(later).out
    assert "--extend adds" in waiting
    assert "0 added, 0 changed" in waiting
    assert "take their names from “Name”, and keep “Ref”" in tide.run(later, "--extend").out
    assert ids(tide) == before
    keys = {name: card.printings[0].key for name, card in tide.cards.items()}
    assert keys == {each["Name"]: each["Ref"] for each in CARDS}
    again = tide.report(later)
    assert (again["unchanged"], again["additions"]) == (10, [])


def test_cards_that_shared_a_figure_each_take_their_own_name(game, command):
    tide = game(sheet("Dive,Wing,Beak"))
    before = ids(tide)
    tide.run(sheet("Dive,Wing,Beak,Name"), "--extend")
    assert ids(tide) == before
    assert tide.shown("dive") == {each["Name"]: str(each["Dive"]) for each in CARDS}
    assert tide.pool.game.fields["dive"].kind == "number"
    assert tide.report(command("export_cards", "tide").out)["unchanged"] == 10


def test_names_that_come_a_few_at_a_time_are_taken_when_all_are_there(game):
    tide = game(sheet("Ref,Name,Wing,Beak", named=0))
    assert tide.report(sheet("Ref,Name,Wing,Beak", named=3), "--extend")["additions"] == []
    assert tide.shown("name_2")["C10"] == "Auk"
    tide.run(sheet("Ref,Name,Wing,Beak"), "--extend")
    assert set(tide.cards) == set(NAMES)
    assert not tide.pool.game.fields["name_2"].face


def test_the_preview_offers_the_names_once(game):
    tide, later = game(sheet("Ref,Wing,Beak")), sheet("Ref,Name,Wing,Beak")
    preview = tide.preview(later)
    assert "Rename the cards, also in decks" in preview.text
    preview.choose({ASKED: "no"}).apply()
    assert tide.shown("name_2") == {each["Ref"]: each["Name"] for each in CARDS}
    assert ASKED not in tide.preview(later).form.names


@pytest.mark.parametrize("on_the_site", [False, True])
def test_a_wrong_guess_at_the_names_is_mended_by_choosing_another_column(game, on_the_site):
    text = sheet("Ref,Name,Wing,Beak").replace("Name", "Bird")
    tide = game(text, "--map", "Ref=name")
    before = ids(tide)
    if on_the_site:
        tide.preview(text).choose({"column:Bird": "name"}).apply()
    else:
        tide.run(text, "--map", "Bird=name")
    assert (set(tide.cards), ids(tide)) == (set(NAMES), before)
    assert tide.report(text)["unchanged"] == 10


@pytest.mark.parametrize(("first", "titled"), [("Ref", True), ("Bird", False)])
def test_titles_replace_codes_and_not_words(game, first, titled):
    old = [each["Ref" if titled else "Name"] for each in CARDS]
    tide = game(f"{first},Wing\n" + "".join(f"{cell},2\n" for cell in old))
    cells = "".join(f"{cell},2,Lord {name}\n" for cell, name in zip(old, NAMES, strict=True))
    tide.run(f"{first},Wing,Title\n{cells}", "--extend")
    assert set(tide.cards) == ({f"Lord {name}" for name in NAMES} if titled else set(old))


def test_cards_that_differed_only_by_their_code_stay_apart_under_one_name(game):
    tide = game(sheet("Ref,Wing,Beak") + "C99,1,0\n")
    before, later = ids(tide), sheet("Ref,Name,Wing,Beak") + "C99,Auk,1,0\n"
    tide.run(later, "--extend")
    assert (ids(tide), sum(box(tide).values())) == (before, 11)
    assert [ref for name, ref in tide.shown("ref").items() if "Auk" in name] == ["C10", "C99"]
    assert tide.report(later)["unchanged"] == 11


def test_a_flag_keeps_the_names_in_a_field_of_their_own(game):
    tide = game(sheet("Ref,Name,Wing,Beak", named=0))
    tide.run(sheet("Ref,Name,Wing,Beak"), "--map", "Name=name_2")
    assert tide.shown("name_2")["C10"] == "Auk"


def test_another_tab_keeps_its_own_header_for_names(game):
    tools = [["Tool", "Wing", "Beak"], ["Net", 1, 2], ["Hide", 2, 2], ["Decoy", 3, 1]]
    tide = game(book({"Birds": rows("Ref,Wing,Beak"), "Tools": tools}))
    tide.run(later := book({"Birds": rows("Ref,Name,Wing,Beak"), "Tools": tools}), "--extend")
    assert set(tide.cards) == {*NAMES, "Net", "Hide", "Decoy"}
    assert tide.report(later)["unchanged"] == 13


def test_names_in_a_column_that_was_empty_wait_beside_cards_that_go_by_their_text(game):
    texts = [f"Draw {n} cards and then rest a while." for n in range(10)]
    tide = game("Name,Text\n" + "".join(f",{text}\n" for text in texts))
    later = "Name,Text\n" + "".join(f"{n},{t}\n" for n, t in zip(NAMES, texts, strict=True))
    waiting = tide.run(later)
    assert (waiting.status, "0 added, 0 changed" in waiting.out) == (0, True)
    tide.run(later, "--extend")
    assert set(tide.cards) == set(NAMES)


@pytest.mark.parametrize("first", ["Id", "Count", "Seen"])
def test_rows_that_were_one_card_part_when_they_get_names(game, first):
    texts = [f"Draw {n // 5} cards and then rest a while." if n else "" for n in range(10)]
    own = {"Id": range(1, 11), "Count": [2, 3] * 5, "Seen": ["yes"] * 10}[first]
    cells = [f"{cell},{text},1,2" for cell, text in zip(own, texts, strict=True)]
    tide = game("\n".join([f"{first},Text,Wing,Beak", *cells]))
    before, size = ids(tide), sum(box(tide).values())
    later = "\n".join(
        [f"Name,{first},Text,Wing,Beak", *map(",".join, zip(NAMES, cells, strict=True))]
    )
    tide.run(later, "--extend")
    assert (set(tide.cards), sum(box(tide).values())) == (set(NAMES), size)
    assert before < ids(tide)
    assert tide.report(later)["unchanged"] == 10


def test_a_name_in_another_tab_does_not_make_names_of_a_column_of_words(game):
    fish = [["Name", "Wing", "Beak"], ["Cod", 0, 0], ["Eel", 0, 1]]
    tide = game(book({"Birds": rows("Ref,Wing,Beak"), "Fish": fish}))
    birds = [["Ref", "Prey", "Wing", "Beak"], *rows("Ref,Name,Wing,Beak")[1:]]
    additions = tide.report(book({"Birds": birds, "Fish": fish}), "--dry-run")["additions"]
    assert [each["kind"] for each in additions] == ["column"]
