import html

import pytest

from cardbase.accounts.models import User
from cardbase.catalogue.models import Game
from decks.store.changes import apply_change, create_deck
from decks.store.steps import Add
from tests.workshop.conftest import GAME

PAGE = "/games/harbour/manage/definition/"
WIDER = GAME + '[formats.quick]\nname = "Quick"\n[zones]\nmain = {}\nside = {}\n'


@pytest.fixture(autouse=True)
def game(sheet, client):
    assert sheet("name,type,color,cost\nSkiff,Ship,Purple,3\nAda,Pilot,Red,X\n").status == 0
    game = Game.objects.get(slug="harbour")
    game.editors.add(editor := User.objects.create(username="editor"))
    client.force_login(editor)
    return game


def text_of(response):
    return html.unescape(response.content.decode())


def review(client, toml, **more):
    draft = client.get(PAGE).context["draft"]
    return client.post(PAGE, draft | {"toml": toml, "step": "review"} | more)


def confirm(client, reviewed):
    return client.post(PAGE, reviewed.context["draft"] | {"step": "apply"})


def save(client, toml, **more):
    reviewed = review(client, toml, **more)
    assert confirm(client, reviewed).status_code == 302
    return text_of(reviewed)


def revision(slug="harbour"):
    return Game.objects.get(slug=slug).revision


@pytest.mark.parametrize("slug", ["nameless", "myl", "mythalix", "race-battle"])
def test_saving_an_untouched_definition_changes_nothing(admin_client, slug):
    page, before = f"/games/{slug}/manage/definition/", revision(slug)
    draft = admin_client.get(page).context["draft"]
    sent = {name: text.replace("\n", "\r\n") for name, text in draft.items()}
    saved = admin_client.post(page, sent | {"step": "apply", "reviewed": draft["base"]})
    assert (saved.status_code, revision(slug)) == (302, before)


def test_every_mistake_has_its_key_line_and_suggestion(client):
    toml = GAME.replace('"harbour"', '"port"') + 'ships = { require = "type:Shp" }\n'
    toml = toml.replace('label = "Coins"', 'labl = "Coins"')
    mistakes = client.post(PAGE + "check/", {"toml": toml}).context["mistakes"]
    assert [line for line, _ in mistakes] == [3, 10, 16]
    assert mistakes[1][1].startswith("fields.cost.labl")
    assert "“label”?" in mistakes[1][1]
    assert "“Ship”?" in mistakes[2][1]
    assert client.post(PAGE + "check/", {"toml": "a = 1\nb = ["}).context["mistakes"][0][0] == 2


def test_a_deck_is_tried_against_the_unsaved_definition(client):
    before = revision()
    for least, legal in ((2, True), (7, False)):
        draft = {"toml": GAME.replace("min = 2", f"min = {least}"), "decklist": "2 skiff"}
        response = client.post(PAGE + "check/", draft)
        assert response.context["verdicts"][0][1] is legal
        assert f"at least {least} cards" in text_of(response)
    assert revision() == before


def test_a_definition_that_the_layout_does_not_fit_saves_nothing(admin_client):
    page, before = "/games/nameless/manage/definition/", revision("nameless")
    draft = admin_client.get(page).context["draft"]
    toml = 'format_version = 1\nslug = "nameless"\nname = "Bare"'
    sent = {"toml": toml, "how_to_play": "New", "step": "apply", "reviewed": draft["base"]}
    response = admin_client.post(page, sent)
    assert (response.status_code, revision("nameless")) == (400, before)
    assert "layout.toml" in text_of(response)
    assert toml in text_of(response)


def test_another_editors_change_is_never_overwritten_unseen(client):
    mine = review(client, GAME.replace("min = 2", "min = 3"))
    save(client, GAME, how_to_play="Their words")
    refused = confirm(client, mine)
    assert refused.status_code == 409
    assert "Someone else" in text_of(refused)
    assert "Their words" in text_of(refused)
    assert "Their words" in text_of(client.get("/games/harbour/rules/"))
    assert confirm(client, refused).status_code == 302


@pytest.mark.parametrize("instead", ["", 'cost = "flag"', 'cost = "terms"', 'cost = "text"'])
def test_values_outlive_their_field(client, cards, instead):
    said = save(client, GAME.replace('cost = { type = "number", label = "Coins" }', instead))
    assert "“cost”" in said
    assert "Cards that have one: 2" in said
    assert client.get("/games/harbour/cards/").status_code == 200
    save(client, GAME)
    assert [cards()[name].get("cost") for name in ("Skiff", "Ada")] == [3, "X"]


def test_terms_stay_on_their_cards_when_removed_or_renamed(client, cards):
    toml = GAME.replace(', "Purple"', "").replace('"Ship"', '{ name = "Boat", aliases = ["Ship"] }')
    said = save(client, toml)
    assert "“Purple” is no longer declared" in said
    assert "“Ship” now stands for “Boat”" in said
    assert [cards()["Skiff"].get(field) for field in ("color", "type")] == [("Purple",), ("Boat",)]


def test_decks_and_ban_lists_outlive_their_zone_and_format(client, cards, game):
    save(client, WIDER)
    game.banlists.create(format="quick", since="2020-01-01").entries.create(name="Skiff")
    game.refresh_from_db()
    deck = create_deck(game.editors.get(), game, "Fleet", "quick")
    apply_change(deck, [Add(card=cards()["Skiff"].id, count=2, zone="side")])
    said = save(client, GAME)
    assert "The zone “side” is removed" in said
    assert "The format “quick” is removed" in said
    assert "Skiff" in text_of(client.get(deck.get_absolute_url()))
    assert "no longer has this format" in text_of(client.get("/games/harbour/manage/ban-lists/"))
    save(client, WIDER)
    deck.refresh_from_db()
    assert (deck.format, *deck.entries.values_list("zone", "count")) == ("quick", ("side", 2))
    assert "Skiff is banned" in text_of(client.get(deck.get_absolute_url()))


@pytest.mark.parametrize(
    ("line", "key"),
    [
        ('few = { cards = "rarity:Rar", max = 1 }', "formats.standard.rules.few.cards"),
        ('few = { require = "-(cost>1 tag:Rar)" }', "formats.standard.rules.few.require"),
        ('[zones]\nmain = { takes = "edition:Rar" }', "zones.main.takes"),
        ('[setup]\nhand = 1\nset_aside = "tribe:Rar"', "setup.set_aside"),
    ],
)
def test_a_term_that_nothing_has_is_a_warning(client, sheet, line, key):
    open_rarities = GAME.replace('rarities = ["Common", "Rare"]', "")
    save(client, open_rarities)
    sheet("name,rarity,tag,edition,tribe\nSkiff,Rare,Rare,Rare,Rare\n")
    toml = f'{open_rarities}{line}\n[formats.heir]\nextends = "standard"\n'
    checked = client.post(PAGE + "check/", {"toml": toml})
    ((number, sentence),) = checked.context["warnings"]
    assert "Rar" in toml.split("\n")[number - 1]
    assert sentence.startswith(f"{key}: No list and no card has “Rar”")
    assert "No mistakes" not in checked.text
    assert (
        "No mistakes" in client.post(PAGE + "check/", {"toml": toml.replace(":Rar", ":rare")}).text
    )
    assert "Did you mean “Rare”?" in save(client, toml)


def test_opening_or_moving_a_field_is_reviewed(client):
    save(client, GAME.replace('label = "Coins"', "private = true"))
    said = text_of(review(client, GAME.replace('label = "Coins"', "printing = true")))
    assert "“cost” is no longer private" in said
    assert "“cost” moves between the card and its printings" in said
