import secrets

import pytest
from django.urls import reverse


class Builder:
    """A visitor's copy of an example deck, changed by the requests that the page sends."""

    def __init__(self, client, pool):
        self.client, self.pool = client, pool
        copy = reverse("decks:copy_example", args=["nameless", "clockwork-bastion"])
        self.url = client.post(copy).url

    def id(self, name):
        return self.pool.names.find(name)[0].id

    def send(self, *steps, key=None):
        change = {"key": key or secrets.token_hex(8), "steps": steps}
        return self.client.post(f"{self.url}changes/", change, content_type="application/json")

    def add(self, name, count=1, key=None, **more):
        return self.send({"op": "add", "card": self.id(name), "count": count, **more}, key=key)

    def state(self):
        return self.client.get(f"{self.url}changes/").json()

    def copies(self, name):
        return self.state()["counts"].get(str(self.id(name)), 0)

    def faults(self):
        violations = self.state()["verdict"]["violations"]
        return {each["rule"]: each for each in violations}

    def listed_as_legal(self):
        return 'data-verdict="legal"' in self.client.get("/decks/").text


@pytest.fixture
def builder(client, bundled):
    return Builder(client, bundled("nameless"))
