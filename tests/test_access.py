"""Every route, as each kind of person: nothing leaks, changes without leave, or breaks.

No GET stores anything either, and whatever starts heavy work counts as costly.
"""

import copy
import json
from dataclasses import dataclass, replace
from functools import wraps
from pkgutil import resolve_name

import pytest
from django.conf import settings as site_settings
from django.db import connection, transaction
from django.test import Client

import rules
from cardbase.accounts.models import ApiToken, SiteSettings, User
from cardbase.accounts.ownership import offer_ownership
from cardbase.catalogue.models import Game
from cardbase.catalogue.snapshots import snapshot_of
from cardbase.core.files import storage
from cardbase.core.rates import rate_of
from cardbase.jobs.state import Job
from decks.collections.changes import change_collection
from decks.collections.models import Collection
from decks.events.entries import hand_in
from decks.events.making import create_event
from decks.events.models import Event, EventEntry
from decks.labels.models import Label
from decks.labels.words import set_words
from decks.models import Change, Deck, Entry, UnknownLine
from decks.store.changes import apply_change, create_deck
from decks.store.steps import Add, KeepLine, SetNotes, Share
from decks.table.keeping import open_table
from decks.table.models import Table
from tests.routes import fill, parameters, routes

ROLES = ("visitor", "stranger", "deck owner", "editor")
INSIDERS = {"deck owner", "editor"}  # The decks' owner is a playtester of the private game.
REFUSALS = {401, 403, 404, 405}
CHANGE = {"key": "walk", "steps": [{"op": "share", "visibility": "unlisted"}]}

HEAVY_WORK = {
    "started a job": "cardbase.jobs.running._admit",
    "laid out cards": "cardbase.printing.press.Press.face",
    "repaired a deck": "rules.repair_deck",
    "checked many lists": "decks.organising.batch.Batch.lists",
    "hashed a password": "django.contrib.auth.hashers.MD5PasswordHasher.encode",
    "sent mail": "django.core.mail.EmailMessage.send",
}


@dataclass
class Scene:
    """A game and a deck of it for routes to name, and who may read each."""

    values: dict
    game_readers: set
    deck_readers: set

    def is_closed(self, route, role):
        names = parameters(route)
        return (
            bool({"slug", "event_id", "table_id"} & set(names)) and role not in self.game_readers
        ) or ("public_id" in names and role not in self.deck_readers)


class World:
    def __init__(self):
        self.users = {role: User.objects.create(username=role.split()[-1]) for role in ROLES[1:]}
        self.absent = User.objects.create(username="absent", email="zqmail@example.org")
        self.secrets = {"zqmail": set(), "zqtoken": set()}  # Each with those who may read it.
        closed, open_ = self._private_game(), Game.objects.get(slug="race-battle")
        owner_key = offer_ownership()
        invitation = closed.invitations.create(created_by=self.users["editor"])
        self.secrets |= {owner_key: set(), invitation.key: {"editor"}}
        self.common = {
            "job_id": self._finished_job(closed).id,
            "stored_name": closed.files.get(path="art.png").stored_name,
            "invitation_id": invitation.pk,
            "banlist_id": closed.banlists.create(format="old", since="2020-01-01").pk,
            "version_id": closed.earlier_versions.create(of="layout").pk,
            "token_id": ApiToken.objects.create(user=self.absent, name="zqtoken", digest="0").pk,
            "user_id": self.users["deck owner"].pk,
            **dict.fromkeys(("owner_key", "invitation_key", "uidb64", "token"), "guess"),
            "upload_key": "b" * 32,
            "version": 2,
            "form": "text",
            "width": 240,
        }
        self.scenes = [
            self._scene(closed, "private", {"deck owner"}),
            self._scene(closed, "public", INSIDERS),
            self._scene(open_, "private", {"deck owner"}),
            self._scene(open_, "public", set(ROLES)),
            self._scene(open_, "private", set(), keeper="another-visitor"),
        ]

    def _private_game(self):
        Game.objects.filter(slug="nameless").update(private=True, name="Zqgame", slug="zqslug")
        game = Game.objects.get(slug="zqslug")
        game.editors.add(self.users["editor"])
        game.playtesters.add(self.users["deck owner"])
        game.cards.filter(pk=snapshot_of(game).pool.cards[0].id).update(name="Zqcard")
        game.files.create(path="art.png", stored_name=storage.store(b"zqart", ".png"))
        game.refresh_from_db()
        self.secrets |= dict.fromkeys(("zqgame", "zqcard", "zqart"), INSIDERS)
        return game

    def _finished_job(self, game):
        job = Job("a" * 32, "Zqjob", "/", game.pk, state="done", file="result.pdf")
        job.save()
        (job.folder / job.file).write_bytes(b"zqjob")
        self.secrets["zqjob"] = INSIDERS
        return job

    def _scene(self, game, visibility, readers, keeper=None):
        snapshot, marker = snapshot_of(game), f"zqdeck{len(self.secrets)}x"
        cards = snapshot.pool.cards
        card = next((each for each in cards if each.name == "Zqcard"), cards[0])
        deck = create_deck(keeper or self.users["deck owner"], game, marker)
        apply_change(deck, [Add(card=card.id), SetNotes(notes=marker)])
        apply_change(deck, [KeepLine(line=1, text=marker), Share(visibility=visibility)])
        self.secrets[marker] = readers
        organiser, entrant = keeper or self.users["deck owner"], f"zqentrant{len(self.secrets)}x"
        event, _ = create_event(organiser, game, "", name="Cup", format="", time_zone="UTC")
        entry, _ = hand_in(event, "a-player", entrant, rules.Deck((rules.Entry("main", card, 1),)))
        set_words(deck, None, [tag := f"zqtag{len(self.secrets)}x"])
        change = change_collection(organiser, game, {card.id: 1}, "add", source=f"{tag} owned")
        table = open_table(organiser, game, rules.Deck(title=f"{tag} table"))
        self.secrets |= dict.fromkeys((entrant, tag), set() if keeper else {"deck owner"})
        self.secrets[entry.secret] = self.secrets[entrant]
        values = {
            "slug": game.slug,
            "public_id": deck.public_id,
            "event_id": event.public_id,
            "table_id": table.public_id,
            "entry_id": entry.pk,
            "change_id": change.pk,
            "card_id": card.id,
            "printing_id": card.printings[0].id,
            "key": snapshot.face_key(card, card.printings[0]),
            "name": next(iter(snapshot.pool.game.terms["edition"])).name,
            "format_id": deck.format,
            "example": game.example_decks.first().slug,
        }
        return Scene(self.common | values, INSIDERS if game.private else set(ROLES), readers)

    def guarded_from(self, role):
        """All that this role has no right to change."""
        decks = Deck.objects.filter(public_id__in=[s.values["public_id"] for s in self.scenes])
        games = Game.objects.all()
        if role == "deck owner":
            decks = decks.exclude(owner=self.users[role])
        if role == "editor":
            games = games.exclude(editors=self.users[role])
        tables = [
            decks.values(),
            *(
                kind.objects.filter(deck__in=decks).values()
                for kind in (Entry, UnknownLine, Change, Label)
            ),
            games.values("revision", "playtesters", "invitations"),
            Game.objects.values("hidden", "editors"),
            User.objects.values("username", "password", "email", "is_superuser"),
            self.absent.api_tokens.values(),
            SiteSettings.objects.values(),
            *(
                kind.objects.exclude(owner=self.users.get(role, self.absent))
                .filter(visitor_key__in=("", "another-visitor"))
                .values()
                for kind in (Collection, Event, Table)
            ),
            EventEntry.objects.filter(visitor_key="a-player")
            .exclude(event__owner=self.users.get(role, self.absent))
            .values(),
        ]
        return [sorted(map(repr, table)) for table in tables]

    def leaks(self, role, text):
        text = text.lower()
        return [
            s for s, readers in self.secrets.items() if role not in readers and s.lower() in text
        ]


def requests_to(route, scene):
    """Routes that name no game or deck in their path are given them in the query."""
    slug, deck = scene.values["slug"], scene.values["public_id"]
    address = fill(route, scene.values)
    if route.startswith(("/decks/", "/api/v1/decks/")) and not parameters(route):
        yield "GET", address, ""
        address += f"?game={slug}&a={deck}&b={deck}"
    yield "GET", address, ""
    if route.startswith("/api/") or route.endswith("/changes/"):
        body = CHANGE if "public_id" in route else {"game": slug, "decklist": "1 x"}
        for method in ("POST", "PATCH", "DELETE") if "public_id" in route else ("POST",):
            yield method, address, json.dumps(body)
    else:
        yield "POST", address, "username=stranger&visibility=unlisted&hidden=on&text=1+x&save=1"


def watch_heavy_work(monkeypatch):
    """A set that gains the name of each kind of heavy work as it starts."""
    started = set()

    def noting(name, work):
        @wraps(work)
        def noted(*args, **kwargs):
            started.add(name)
            return work(*args, **kwargs)

        return noted

    for name, path in HEAVY_WORK.items():
        monkeypatch.setattr(path, noting(name, resolve_name(path)))
    return started


def stored_files():
    """Caches and the passing files of jobs lie elsewhere."""
    return set(site_settings.MEDIA_ROOT.rglob("*"))


class Walker:
    def __init__(self, world, role, heavy_work):
        self.world, self.role, self.heavy_work = world, role, heavy_work
        self.heavy_work_seen = set()
        self.client = Client(raise_request_exception=False)
        if role in world.users:
            self.client.force_login(world.users[role])
        self.cookies = self.client.cookies
        self.guarded = world.guarded_from(role)
        self.seen = ""

    def faults(self, method, address, body, closed):
        """Each request is rolled back, so that all meet the same site."""
        self.heavy_work.clear()
        files = stored_files()
        with transaction.atomic():
            response, text, wrote = self._send(method, address, body)
            if wrote:
                if self.world.guarded_from(self.role) != self.guarded:
                    yield "changed what is not theirs"
                text += self._new_decks()
            transaction.set_rollback(True)
        if method == "GET" and (wrote or stored_files() - files):
            yield "stored something"
        if self.heavy_work and rate_of(response.resolver_match.func) == "usual":
            yield f"{' and '.join(self.heavy_work)}, but does not count as costly"
        self.heavy_work_seen |= self.heavy_work
        status, caching = response.status_code, response.get("Cache-Control", "")
        to_sign_in = response.get("Location", "").startswith("/accounts/sign-in/")
        if status >= 500:
            yield f"broke: {response.exc_info and response.exc_info[1]!r}"
        elif closed and status not in REFUSALS and not to_sign_in:
            yield f"was not refused: {status}"
        if "zqslug" in text and "zqslug" not in address and self.role not in INSIDERS:
            yield "leaked the private game's slug"
        if leaks := self.world.leaks(self.role, text):
            yield f"leaked {leaks}"
        if "private" not in caching and ("zqslug" in address or "public" not in caching):
            yield f"is open to shared caches: {caching!r}"
        self.seen += " ".join(secret for secret in self.world.secrets if secret in text.lower())

    def _send(self, method, address, body):
        statements = []

        def note(execute, sql, *rest):
            statements.append(sql)
            return execute(sql, *rest)

        kind = "json" if body.startswith("{") else "x-www-form-urlencoded"
        self.client.cookies = copy.deepcopy(self.cookies)
        with connection.execute_wrapper(note):
            response = self.client.generic(method, address, body, f"application/{kind}")
            text = f"{response.headers} {response.getvalue().decode(errors='replace')}"
        wrote = any(sql.startswith(("INSERT", "UPDATE", "DELETE")) for sql in statements)
        return response, text, wrote

    def _new_decks(self):
        """A copy would hand over what the answer itself does not show."""
        known = [scene.values["public_id"] for scene in self.world.scenes]
        made = Deck.objects.exclude(public_id__in=known)
        return repr(list(made.values_list("name", "notes", "game__name")))


@pytest.mark.parametrize("role", ROLES)
@pytest.mark.slow
def test_no_route_leaks_breaks_or_changes_what_is_not_ones_own(db, settings, monkeypatch, role):
    settings.LIMITS = replace(settings.LIMITS, print_cards=5)  # Whole games print slowly.
    world = World()
    walker = Walker(world, role, watch_heavy_work(monkeypatch))
    walk = {
        request: scene.is_closed(route, role)
        for route in routes()
        for scene in world.scenes
        # Other tests read a public game's own pages.
        if scene.values["slug"] == "zqslug" or "slug" not in parameters(route) or "manage" in route
        for request in requests_to(route, scene)
    }
    faults = [
        f"{method} {address} {fault}"
        for (method, address, body), closed in walk.items()
        for fault in walker.faults(method, address, body, closed)
    ]
    assert not faults, "\n".join(faults)
    # A walk that reached nothing would find no leak either.
    assert walker.heavy_work_seen
    allowed = {s for s, readers in world.secrets.items() if role in readers and s.startswith("zq")}
    assert {secret for secret in allowed if secret in walker.seen} == allowed


def test_a_route_with_an_unknown_parameter_fails_the_walk():
    with pytest.raises(AssertionError, match="needs a value"):
        fill("/games/<slug:slug>/<int:novelty>/", {"slug": "x"})
