import shutil

import pytest

import rules
from cardbase.catalogue.models import Game
from cardbase.workshop.definition.text import game_toml
from decks.models import Deck
from tests.api import answer


@pytest.fixture
def race_battle(client, bundled):
    url = client.post("/decks/examples/race-battle/deep-works/copy/").url
    Deck.objects.get().entries.filter(zone="main").delete()
    return url


def accept(client, url):
    proposal = client.get(url).context
    client.post(url, {"change": proposal["change"], "version": proposal["deck"].version})


def completed(client, pool, decklist, **options):
    found = client.post(
        f"/api/v1/games/{pool.game.slug}/repair/", {"decklist": decklist, **options}
    )
    return rules.read_decklist(pool, answer(found)["deck"])


def copies(pool, deck, query):
    matching = pool.search(query)
    return sum(entry.count for entry in deck.entries if entry.card in matching)


def test_a_leader_that_is_legal_alone_shows_its_warning_and_is_completed(client, race_battle):
    page = client.get(race_battle).text
    assert "Legal, with 1 warning" in page
    assert f'href="{race_battle}repair/?complete=1">Complete the deck' in page
    accept(client, f"{race_battle}repair/?complete=1")
    page = client.get(race_battle).text
    assert "40 cards" in page
    assert "✓ Legal" in page
    assert "repair/" not in page


def test_a_legal_deck_is_offered_to_meet_its_warnings(client, race_battle):
    accept(client, f"{race_battle}repair/")
    Deck.objects.get().entries.filter(zone="main").first().delete()
    assert 'repair/?complete=1">Meet the warnings' in client.get(race_battle).text
    accept(client, f"{race_battle}repair/?complete=1")
    assert "✓ Legal" in client.get(race_battle).text


def test_a_bundled_game_is_completed_to_its_shape_which_its_folder_keeps(client, bundled):
    pool = bundled("myl")
    deck = completed(client, pool, "", format="racial")
    assert [copies(pool, deck, query) for query in ("type:Gold", "type:Ally")] == [16, 22]
    exported = rules.parse_game(game_toml(Game.objects.get(slug="myl")))
    assert exported.formats["racial"].shape == pool.game.formats["racial"].shape


def test_the_builder_offers_a_racial_deck_only_its_own_race(client, bundled):
    url = client.post("/decks/examples/myl/dragons-hoard/copy/").url
    Deck.objects.update(format="racial")

    def races(**more):
        page = client.get(url, {"q": "type:Ally has:tribe", **more}).context["page"]
        return [set(card.terms("tribe")) for card in page.paginator.object_list]

    assert set.intersection(*races())
    assert not set.intersection(*races(all=1))


@pytest.mark.slow
def test_a_commander_is_completed_with_lands(client, command, bundled, corpora, tmp_path):
    folder = shutil.copytree(corpora / "magic", tmp_path / "magic", copy_function=shutil.copyfile)
    with (folder / "game.toml").open("a", encoding="utf-8") as file:
        file.write('[formats.commander.shape]\n"type:Land" = 37\n"supertype:Basic has:color" = 24')
    command("load_game", folder)
    pool = bundled("magic")
    leader = pool.search("supertype:Legendary type:Creature color=R,G")[0]
    deck = completed(client, pool, f"Commander\n1 {leader.name}", format="commander")
    assert rules.check_deck(pool, deck, "commander").legal
    assert copies(pool, deck, "type:Land") == 37
    assert copies(pool, deck, "supertype:Basic color:R") == 12
