import json
from dataclasses import replace
from threading import BoundedSemaphore

import pytest

import rules
from cardbase.catalogue.models import Game
from decks.models import Deck
from decks.repair import proposals
from tests.api import answer, error

JSON, REPAIR = "application/json", "/api/v1/games/nameless/repair/"
NOTHING = "name:zzzzzz"


@pytest.fixture
def card(builder):
    """The name of a card that the builder's deck now has far too many of."""
    name = next(e.card.name for e in Deck.objects.get().entries.all() if e.zone == "main")
    builder.add(name, 5)
    return name


def proposal(builder, **options):
    page = builder.client.get(f"{builder.url}repair/", options)
    return {"change": page.context["change"], "version": page.context["deck"].version}


def accept(builder, form):
    return builder.client.post(f"{builder.url}repair/", form, follow=True)


def example():
    return Game.objects.get(slug="nameless").example_decks.first().text


def test_accepting_twice_makes_one_change_that_undo_takes_back(builder, card):
    builder.send({"op": "keep_line", "line": 7, "text": "2 <Nobody>"})
    before = builder.state()
    assert "2 &lt;Nobody&gt;" in builder.client.get(f"{builder.url}repair/").text
    form = proposal(builder)
    for _ in range(2):
        assert accept(builder, form).redirect_chain[-1][0] == builder.url
    assert builder.state()["version"] == before["version"] + 1
    assert builder.state()["verdict"]["legal"]
    builder.send({"op": "undo"})
    assert builder.state()["counts"] == before["counts"]
    assert builder.state()["verdict"] == before["verdict"]


def test_a_deck_that_changed_meanwhile_gets_a_new_proposal(builder, card):
    form = proposal(builder)
    builder.add(card, -1)
    before = builder.state()["counts"]
    assert "nothing was applied" in accept(builder, form).text
    assert builder.state()["counts"] == before


def test_steps_that_leave_the_deck_illegal_are_not_applied(builder, card):
    change = {"key": "k", "steps": [{"op": "add", "card": builder.id(card), "count": -1}]}
    form = proposal(builder) | {"change": json.dumps(change)}
    assert "nothing was applied" in accept(builder, form).text
    assert builder.state()["version"] == form["version"]


def test_copies_leave_every_printing(builder, card):
    printing = builder.pool.names.find(card)[0].printings[0].id
    builder.add(card, 9, printing=printing)
    accept(builder, proposal(builder))
    assert builder.state()["verdict"]["legal"]


def test_a_conflict_is_named(builder, card):
    page = builder.client.get(f"{builder.url}repair/", {"lock": builder.id(card)}).text
    assert "No copy of a locked card is removed." in page
    assert 'data-conflict="copies"' in page
    assert 'name="change"' not in page


def test_a_leader_alone_is_completed(builder):
    Deck.objects.get().entries.filter(zone="main").delete()
    assert "Complete the deck" in builder.client.get(builder.url).text
    accept(builder, proposal(builder))
    assert builder.state()["verdict"]["legal"]


def test_the_time_limit_is_admitted(builder, card, monkeypatch):
    solve = rules.repair_deck
    monkeypatch.setattr(
        rules, "repair_deck", lambda *args, **more: replace(solve(*args, **more), optimal=False)
    )
    assert "may not be the smallest" in builder.client.get(f"{builder.url}repair/").text


def test_a_third_run_is_told_that_the_site_is_busy(builder, monkeypatch):
    monkeypatch.setattr(proposals, "SOLVER_RUNS", BoundedSemaphore(0))
    assert builder.client.get(f"{builder.url}repair/").status_code == 429
    assert error(builder.client.post(REPAIR, {"decklist": example()}), 429)["code"] == "repair_busy"


def test_only_the_keeper_gets_a_proposal(builder):
    Deck.objects.update(visibility="public")
    assert type(builder.client)().get(f"{builder.url}repair/").status_code == 404


def test_the_apis_steps_repair_a_stored_deck(builder, card):
    url = f"/api/v1{builder.url}"
    found = answer(builder.client.post(f"{url}repair/", {}, JSON))
    assert found["removed"] == [{"zone": "main", "name": card, "count": 5}]
    change = {"key": "repair", "steps": found["steps"]}
    assert builder.client.post(f"{url}changes/", change, JSON).json()["verdict"]["legal"]


@pytest.mark.parametrize(("name", "value"), [("only", "cost>"), ("lock", "Nobody"), ("on", "x")])
def test_the_api_names_a_bad_parameter(client, db, name, value):
    response = client.post(REPAIR, {"decklist": example(), name: value})
    assert error(response, 400)["parameter"] == name


def test_the_command_and_the_api_agree(client, command, bundled, tmp_path):
    pool, path = bundled("nameless"), tmp_path / "deck.txt"
    text = "\n".join([*example().strip().splitlines()[:-1], "2 Nobody At All"])
    path.write_text(text, encoding="utf-8")
    found = json.loads(command("repair_deck", "nameless", path, "--json").out)
    assert found["changes"] == sum(each["count"] for each in found["added"]) > 0
    assert rules.check_deck(pool, rules.read_decklist(pool, found["deck"])).legal
    assert answer(client.post(REPAIR, {"decklist": text})) == found | {"notices": []}

    plain = command("repair_deck", "nameless", path)
    assert (plain.status, plain.out) == (0, found["deck"])
    assert "Nobody At All" in plain.err
    stuck = command("repair_deck", "nameless", path, "--only", NOTHING)
    assert (stuck.status, stuck.out) == (1, "")
    assert "[additions]" in stuck.err


@pytest.mark.slow
@pytest.mark.parametrize("game", ["myl", "magic"])
def test_every_illegal_corpus_deck_repairs_to_a_legal_one(command, corpora, tmp_path, game):
    folder, path = corpora / game, tmp_path / "repaired.txt"
    if game == "myl":
        command("import_cards", game, folder / "primer-bloque.csv")
        command("import_banlist", game, folder / "banlists.csv")
    else:
        command("load_game", folder)
    lines = (folder / "expected.jsonl").read_text(encoding="utf-8").splitlines()
    illegal = [case for case in map(json.loads, lines) if not case["legal"]]
    assert illegal
    for case in illegal:
        options = ("--format", case["format"], "--on", case["on"])
        repaired = command("repair_deck", game, folder / case["deck"], *options)
        assert repaired.status == 0, (case, repaired.err)
        path.write_text(repaired.out, encoding="utf-8")
        assert command("check_deck", game, path, *options).status == 0, case
