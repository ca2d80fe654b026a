"""A search for a card's name gives that card first, whatever the name looks like."""

import pytest

NAMES = ["Warning: Bees", "Now or Never", "Boo (", "-Void", "Imp", "Smash and Grab"]
OTHERS = ["A Never Again", "Fire Imp", "A Grab and Smash"]


@pytest.fixture
def cards(command, tmp_path):
    sheet = tmp_path / "cards.csv"
    sheet.write_text("\n".join(["name", *NAMES, *OTHERS]), encoding="utf-8")
    assert command("import_cards", "nameless", sheet).status == 0


def test_the_named_card_comes_first_on_the_site_in_the_builder_and_in_the_api(client, cards):
    builder = client.post("/decks/examples/nameless/clockwork-bastion/copy/").url
    for name in NAMES:
        asked = {"q": name.lower(), "all": "1"}
        assert client.get("/games/nameless/cards/", asked).context["page"][0].name == name
        assert client.get(f"{builder}search/", asked).context["page"][0].name == name
        answer = client.get("/api/v1/games/nameless/cards/", {"q": name}).json()
        assert answer["results"][0]["name"] == name


def test_a_filter_can_be_added_to_such_a_name(client, cards):
    asked = {"q": "Warning: Bees", "range": "cost", "min": "1"}
    page = client.get("/games/nameless/cards/", asked, follow=True)
    assert page.context["q"] == 'name:"Warning: Bees" cost>=1'


def test_the_other_results_and_an_order_that_was_asked_for_are_kept(bundled, cards):
    pool = bundled("nameless")
    found = [card.name for card in pool.search("Now or Never")]
    assert found.count("Now or Never") == 1
    assert "A Never Again" in found
    by_name = pool.search(pool.read_search("Now or Never order:name"), typed="Now or Never")
    assert by_name[0].name == "A Never Again"
