import html

import pytest
from django.apps import apps
from django.urls import reverse

from cardbase.accounts.models import ApiToken, SiteSettings, User
from cardbase.catalogue.models import Card, CardType, Edition, Game, Keyword
from cardbase.catalogue.models.card_log import CardLogEntry
from cardbase.workshop.models import Bundling, DefinitionText, DeletedGame, EarlierVersion
from decks.models import Deck, DuplexOffset, PrintRecord
from decks.store.changes import apply_change, create_deck
from decks.store.steps import Add, KeepLine

OURS = ("cardbase.", "decks.")
PERSONAL = ("decks.collections", "decks.events", "decks.labels", "decks.table")  # Not for admins.
MODELS = [model for model in apps.get_models() if model.__module__.startswith(OURS)]
MODELS = [model for model in MODELS if not model.__module__.startswith(PERSONAL)]
for record in (Bundling, DeletedGame, CardLogEntry, EarlierVersion, DefinitionText):  # Records.
    MODELS.remove(record)
NOT_ADDED_HERE = {"Deck", "Entry", "UnknownLine", "Change", "ApiToken", "SiteSettings"}
NOT_ADDED_HERE |= {"PrintRecord", "DuplexOffset"}


@pytest.fixture
def game(db):
    return Game.objects.get(slug="nameless")


@pytest.fixture
def deck(game, admin_user):
    deck = create_deck(admin_user, game, "Kept")
    apply_change(deck, [Add(card=game.cards.first().pk), KeepLine(line=1, text="What")])
    return deck


def address(row, page):
    args = [row.pk] if page in ("change", "delete") else []
    return reverse(f"admin:{row._meta.app_label}_{row._meta.model_name}_{page}", args=args)


def change(client, row, **values):
    form = client.get(address(row, "change")).context["adminform"].form
    shown = {field.name: field.value() for field in form if field.value() is not None}
    return client.post(address(row, "change"), shown | values)


def revision():
    return Game.objects.get(slug="nameless").revision


def test_every_model_has_its_pages_for_the_owner_alone(admin_client, client, game, deck):
    SiteSettings.current().save()
    ApiToken.objects.create(user=deck.owner, name="Bot", digest="0")
    Edition.objects.create(game=game, name="Extra")
    game.invitations.create(created_by=deck.owner)
    game.files.create(path="art/a.png", stored_name="a.png")
    game.cards.first().wordings.create(values={"text": "Old"})
    game.banlists.create(format="old", since="2020-01-01").entries.create(name="Imp")
    PrintRecord.objects.create(game=game, owner=deck.owner)
    DuplexOffset.objects.create(owner=deck.owner, x=1, y=0)
    game.editors.add(editor := User.objects.create(username="editor", is_staff=True))
    client.force_login(editor)
    for model in MODELS:
        row = model.objects.first()
        for page in ("changelist", "add", "change"):
            status = 403 if page == "add" and model.__name__ in NOT_ADDED_HERE else 200
            assert admin_client.get(address(row, page)).status_code == status, (model, page)
            assert client.post(address(row, page))["Location"].startswith("/admin/login/")
    assert client.get("/admin/", follow=True).status_code == 403


def test_signing_in_is_through_the_sites_own_page(client, db):
    assert client.get("/admin/", follow=True).redirect_chain[-1][0] == (
        "/accounts/sign-in/?next=/admin/"
    )


def test_a_new_card_gets_its_own_games_terms_and_shows_at_once(admin_client, game, bundled):
    added = admin_client.post(address(Card, "add"), {"game": game.pk, "name": "Zed"})
    card = game.cards.get(name="Zed")
    assert added["Location"] == address(card, "change")
    foreign, own = CardType.objects.exclude(game=game)[0], CardType.objects.filter(game=game)[0]
    assert "types" in change(admin_client, card, types=[foreign.pk]).context["adminform"].errors
    assert change(admin_client, card, name="Zed II", types=[own.pk], aliases="").status_code == 302
    assert bundled("nameless").by_id[card.pk].get("type") == (own.name,)
    assert b"Zed II" in admin_client.get("/games/nameless/cards/?q=zed", follow=True).content


@pytest.mark.parametrize(
    ("part", "values", "said"),
    [
        (None, {"definition": "[zones"}, "not valid TOML"),
        (None, {"layout": "format_version = 1\nnonsense = 1"}, "layout.toml"),
        ("formats", {"rules": 'a = { require = "type:Nope" }'}, "Nope"),
        ("cards", {"aliases": '{"a": 1}'}, "list of texts"),
        ("cards", {"aliases": "[oops"}, "valid JSON"),
        ("cards", {"values": "[1]"}, "by field"),
        ("cards", {"values": '{"energy": NaN}'}, "by field"),
    ],
)
def test_a_write_that_would_break_the_game_is_refused(admin_client, game, part, values, said):
    response = change(admin_client, getattr(game, part).first() if part else game, **values)
    assert said in html.unescape(str(response.context["adminform"].errors))
    assert revision() == game.revision


@pytest.mark.parametrize(("model", "field"), [(CardType, "type"), (Keyword, "keyword")])
def test_a_term_that_a_rule_names_stays(admin_client, game, model, field):
    term = model.objects.create(game=game, name="Zed")
    game.formats.create(slug="zed", rules=f'a = {{ require = "{field}:Zed" }}', position=9)
    before = revision()
    assert "formats.zed" in str(change(admin_client, term, name="Why").context["errors"])
    bulk = {"action": "delete_selected", "_selected_action": term.pk, "post": "yes"}
    for page in ("delete", "changelist"):
        response = admin_client.post(address(term, page), bulk, follow=True)
        assert b"Nothing was deleted. formats.zed" in response.content
    assert revision() == before
    game.formats.filter(slug="zed").delete()
    admin_client.post(address(term, "delete"), bulk)
    assert not model.objects.filter(name="Zed").exists()


@pytest.mark.parametrize(("model", "field"), [(CardType, "type"), (Keyword, "keyword")])
def test_a_term_that_an_allowance_on_a_card_names_stays(admin_client, game, model, field):
    term = model.objects.create(game=game, name="Zed")
    game.formats.create(slug="zed", rules='a = { allow = ["@legend.text"] }', position=9)
    card = game.cards.create(name="Warden", text=f"2 of {field}:Zed")
    assert "Warden.text" in str(change(admin_client, term, name="Why").context["errors"])
    assert change(admin_client, card, text="").status_code == 302
    assert change(admin_client, term, name="Why").status_code == 302


def test_what_is_in_use_cannot_be_deleted(admin_client, game, deck):
    card = deck.entries.get().card
    term = Keyword.objects.filter(game=game, card__isnull=False)[0]
    for row in (card, term, game, deck.entries.get(), deck.changes.first()):
        bulk = {"action": "delete_selected", "_selected_action": row.pk, "post": "yes"}
        for page in ("delete", "changelist"):
            admin_client.post(address(row, page), bulk)
            assert type(row).objects.filter(pk=row.pk).exists(), (row, page)


def test_a_deck_can_be_deleted_whole_but_not_changed(admin_client, deck):
    for row in (deck, deck.entries.get(), deck.changes.first()):
        assert admin_client.post(address(row, "change"), {"count": 9}).status_code == 403
    admin_client.post(address(deck, "delete"), {"post": "yes"})
    assert not Deck.objects.exists()
