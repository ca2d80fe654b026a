"""A site whose every name and text holds markup, with something for each route to show."""

import csv
import io
import json
import tomllib
from dataclasses import dataclass
from pathlib import Path
from tempfile import TemporaryDirectory

import tomlkit
from django.test import Client
from PIL import Image

import rules
from cardbase.accounts.models import User
from cardbase.accounts.tokens import issue_token
from cardbase.catalogue.snapshots import snapshot_of
from cardbase.jobs.state import Job
from cardbase.spreadsheets.reading.tables import Source
from cardbase.workshop.folders.loading import load_game
from cardbase.workshop.uploads.keeping import keep_upload
from decks.collections.changes import change_collection
from decks.events.entries import hand_in
from decks.events.making import create_event
from decks.events.models import Event
from decks.labels.words import set_words
from decks.store.changes import apply_change, create_deck
from decks.store.steps import Add, KeepLine, SetNotes, Share
from decks.table.keeping import open_table
from tests.bad_input import samples
from tests.bad_input.damage import places_in, zipped

# Whatever let this through would show an element or an attribute called `zq`, or `zq49`.
MARKUP = """=1+1 " zq=' zq=></textarea></title><zq>]]>&lt; zq{{7*7}} %s ..\\.."""
PROSE = f"{MARKUP}\r\n<script>zq()</script> [a](javascript:zq()) ![b](data:text/html,zq) <a zq>"


def marked(text):
    return f"{MARKUP} {text}"


def picture():
    out = io.BytesIO()
    Image.new("RGB", (40, 30), "teal").save(out, "PNG")
    return out.getvalue()


def _game_file():
    tables = tomllib.loads(samples.GAME)
    tables["formats"]["standard"] |= {"name": "Standard", "description": ""}
    for holder, key in places_in(tables):
        if key in ("label", "description"):
            holder[key] = marked(holder[key])
    for holder in (tables, *tables["formats"].values()):
        holder["name"] = marked(holder["name"])
    for terms in ("types", "colors", "rarities", "tribes", "keywords", "editions"):
        tables[terms].append({"name": marked(terms), "description": PROSE, "aliases": [MARKUP]})
    tables["colors"][-1] |= {"theme": MARKUP, "strengths": MARKUP, "beats": ["Red"]}
    tables["editions"][-1] |= {"code": "<zq>", "block": marked("block")}
    tables["formats"]["standard"]["rules"]["size"] |= {"label": MARKUP, "source": MARKUP}
    tables["odds"]["early"]["label"] = tables["checks"]["armed"]["label"] = MARKUP
    tables["fields"]["cost"]["symbols"].append("<zq>")
    return tomlkit.dumps(tables)


def _cards():
    rows = list(csv.DictReader(io.StringIO(samples.CARDS)))
    terms = {"type": "types", "color": "colors", "tribe": "tribes", "keyword": "keywords"}
    terms |= {"rarity": "rarities", "edition": "editions"}
    card = {field: marked(name) for field, name in terms.items()}
    card |= dict.fromkeys(("id", "number", "artist"), MARKUP) | {"cost": "<zq>", "tag": "<zq>"}
    card |= {"name": marked("card"), "text": PROSE, "flavor": PROSE, "art": "pilot.png"}
    out = io.StringIO()
    writer = csv.DictWriter(out, list(rows[0] | card))
    writer.writeheader()
    writer.writerows([*rows, card])
    return out.getvalue()


DECKLIST = f"{samples.DECKLIST}Deck\n2 {marked('card')}\n1 {marked('unknown')}\n"
SHEET = _cards() + f"a9,{'<zq> New'},Ship,Red,<zq>,1\na10,<zq> Bad,<zq>,,,<zq>x\n"
FOLDER = samples.FOLDER | {
    "game.toml": _game_file(),
    "cards.csv": _cards(),
    "rules.md": f"# {PROSE}",
    "banlists.csv": f"{samples.BANLISTS}standard,2026-03-01,<zq>,1\n",
    "decks/fleet.txt": f"# {marked('example')}\n# about: {MARKUP}\n{DECKLIST}",
    "decks/<zq> '&.txt": DECKLIST,
    "art/pilot.png": picture(),
}


@dataclass
class Scene:
    owner: User
    token: str
    values: dict  # For the parameters of routes.


def set_scene():
    with TemporaryDirectory() as folder:
        (path := Path(folder) / "game.zip").write_bytes(zipped(FOLDER))
        game = load_game(path).game
    owner = User.objects.create(username=marked("owner"), is_superuser=True, is_staff=True)
    game.editors.add(editor := User.objects.create(username=marked("editor")))
    game.playtesters.add(editor)
    invitation = game.invitations.create(created_by=owner)
    game.refresh_from_db()
    snapshot = snapshot_of(game)
    (card,) = snapshot.pool.names.find(marked("card"))
    contents = rules.read_decklist(snapshot.pool, DECKLIST)
    deck = create_deck(owner, game, marked("deck"), contents=contents)
    apply_change(deck, [Add(card=card.id), SetNotes(notes=PROSE), KeepLine(line=99, text=MARKUP)])
    apply_change(deck, [Share(visibility="public")])
    for labelled in (None, card):
        set_words(deck, labelled, ['"><zq>'])
    change = change_collection(owner, game, {card.id: 1}, "add", source=MARKUP)
    event, _ = create_event(owner, game, "", name=MARKUP, format="standard", time_zone="UTC")
    entry, _ = hand_in(event, owner, marked("player"), contents)
    Event.objects.update(published=True)
    token = issue_token(owner, marked("token"))
    upload = keep_upload(owner, [Source("<zq>.csv", SHEET.encode())])
    job = Job("c" * 32, MARKUP, "/", game.pk, state="done", file="cards.pdf", notes=[MARKUP])
    job.save()
    (job.folder / job.file).write_bytes(b"%PDF-")
    values = {
        "slug": game.slug,
        "public_id": deck.public_id,
        "event_id": event.public_id,
        "table_id": open_table(owner, game, contents).public_id,
        "entry_id": entry.pk,
        "change_id": change.pk,
        "card_id": card.id,
        "printing_id": card.printings[0].id,
        "name": marked("editions"),
        "format_id": "standard",
        "example": "fleet",
        "banlist_id": game.banlists.get(format="standard").pk,
        "version_id": game.earlier_versions.create(of="layout").pk,
        "stored_name": game.files.get().stored_name,
        "invitation_id": invitation.pk,
        "invitation_key": invitation.key,
        "token_id": owner.api_tokens.get().pk,
        "user_id": editor.pk,
        "job_id": job.id,
        **dict.fromkeys(("upload_key", "key"), upload),
        **dict.fromkeys(("owner_key", "uidb64", "token"), "guess"),
        "version": 2,
        "form": "csv",
        "width": 240,
    }
    return Scene(owner, token, values)


def print_scene():
    """For `cardbase shell`, to set the scene on a real site."""
    scene, client = set_scene(), Client()
    client.force_login(scene.owner)
    session = client.cookies["sessionid"].value
    print(json.dumps({"token": scene.token, "session": session, "values": scene.values}))
