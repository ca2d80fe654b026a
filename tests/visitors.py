"""Someone at a real site, with cookies and without a browser."""

import secrets

import requests


class Visitor(requests.Session):
    def __init__(self, url):
        super().__init__()
        self.url, self.trust_env = url, False  # No proxy stands between us and loopback.

    def request(self, method, url, **options):
        if method != "GET":
            if "csrftoken" not in self.cookies:
                self.get("/accounts/sign-in/")
            self.headers["X-CSRFToken"] = self.cookies["csrftoken"]
        address = url if "://" in url else self.url + url
        return super().request(method, address, **{**options, "timeout": 120})

    def card_ids(self, game="nameless"):
        return [card["id"] for card in self.get(f"/api/v1/games/{game}/cards/").json()["results"]]

    def start_deck(self, game="nameless"):
        answer = self.post(f"/decks/new/{game}/")
        assert answer.status_code == 200, answer.text
        return answer.url.split("/")[-2]

    def add(self, deck, card, key=None):
        change = {"key": key or secrets.token_hex(8), "steps": [{"op": "add", "card": card}]}
        return self.post(f"/decks/{deck}/changes/", json=change)

    def counts(self, deck):
        entries = self.get(f"/api/v1/decks/{deck}/").json()["entries"]
        return {entry["card"]["id"]: entry["count"] for entry in entries}
