"""A change in the layout editor, as the whole request that writes it and draws the face."""

import json
from io import BytesIO

from django.test import Client
from django.urls import reverse
from PIL import Image

from cardbase.accounts.models import User
from cardbase.catalogue.models import Game
from cardbase.catalogue.snapshots import snapshot_of
from cardbase.workshop.layouts.drafts import saved_text
from cardbase.workshop.layouts.files import FOLDERS, add_files
from cardbase.workshop.toml_edits import plain_tables
from tests.benchmarks import generated
from tests.benchmarks.timing import Figure, milliseconds, percentile

SIZE, CHANGES = 20_000, 40
BUNDLED = ("nameless", "myl", "race-battle", "mythalix")
FRAME = (
    '\n[[box]]\nkind = "image"\nfile = "frames/frame.png"\nx = 0\ny = 0\nwidth = 63\nheight = 88\n'
)


def redraw_times(client, game, more=""):
    """Move one box after another."""
    text, sample = saved_text(game, snapshot_of(game).game) + more, ""
    url, boxes = reverse("workshop:layout_face", args=[game.slug]), plain_tables(text)["box"]

    def change(number):
        nonlocal text, sample
        index = number % len(boxes)
        edit = {"op": "set", "path": ["box", index, "x"], "value": boxes[index]["x"] + number / 100}
        answer = client.post(url, {"toml": text, "edits": json.dumps([edit]), "sample": sample})
        assert answer.json()["image"]
        text, sample = answer.json()["text"], answer.json()["sample"]["id"]

    change(0)  # Opening the page has done as much.
    return [milliseconds(change, number) for number in range(1, CHANGES + 1)]


def bring_frame(game):
    """A grainy frame at 600 dpi, with a window for the card to show through."""
    frame = Image.effect_noise((372, 520), 40).resize((1488, 2079)).convert("RGBA")
    frame.paste((0, 0, 0, 0), (120, 120, 1368, 1959))
    frame.save(file := BytesIO(), "PNG")
    file.seek(0)
    add_files(game, FOLDERS["frames"], [("frame.png", file)])
    game.refresh_from_db()


def cards_a_second(client, game):
    url = reverse("workshop:layout_overflows", args=[game.slug])
    answers = [{"tried": 0}]

    def batch():
        answers.append(client.post(url, {"toml": "", "start": answers[-1]["tried"]}).json())

    seconds = sum(milliseconds(batch) for _ in range(8)) / 1000
    return answers[-1]["tried"] / seconds


def run(scale):
    client = Client(headers={"host": "localhost"})
    client.force_login(User.objects.get_or_create(username="designer", is_superuser=True)[0])
    bundled, large = list(Game.objects.filter(slug__in=BUNDLED)), generated.game(SIZE * scale)
    times = [each for game in bundled for each in redraw_times(client, game)]
    yield Figure("A redraw in a bundled game, p95", percentile(times, 95), "ms", 200)
    bring_frame(bundled[0])
    times = redraw_times(client, bundled[0], FRAME)
    yield Figure("A redraw under a frame of 600 dpi, p95", percentile(times, 95), "ms", 200)
    times = redraw_times(client, large)
    yield Figure(f"A redraw among {SIZE:,} cards, p95", percentile(times, 95), "ms", 200)
    yield Figure("Cards tried for overflow", cards_a_second(client, large), "a second")
