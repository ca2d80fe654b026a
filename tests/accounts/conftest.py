import pytest
from django.test import Client

from cardbase.accounts.models import User
from cardbase.catalogue.models import Game
from tests.accounts.people import PASSWORD


@pytest.fixture
def person(db):
    """`person(name)` gives a browser that is signed in to a new account, as its `user`."""

    def make(name, **fields):
        client = Client()
        client.user = User.objects.create_user(name, password=PASSWORD, **fields)
        client.force_login(client.user)
        return client

    return make


@pytest.fixture
def owner(person):
    return person("owner", is_superuser=True)


@pytest.fixture
def editor(person):
    client = person("editor")
    Game.objects.get(slug="nameless").editors.add(client.user)
    return client
