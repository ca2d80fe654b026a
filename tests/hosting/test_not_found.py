import pytest

from cardbase.accounts.models import User
from cardbase.catalogue.models import Game


def offers(response):
    assert response.status_code == 404
    return response.text.partition("<main")[2].count("?next=")


@pytest.mark.parametrize(
    "url", ["/games/nameless/cards/?q=imp", "/decks/none/", "/nowhere/", "/decks/compare/?a=none"]
)
def test_every_404_offers_a_visitor_to_sign_in(client, db, url):
    Game.objects.filter(slug="nameless").update(private=True)
    assert offers(client.get(url)) == 1
    client.force_login(User.objects.create_user("stranger"))
    assert offers(client.get(url)) == 0
