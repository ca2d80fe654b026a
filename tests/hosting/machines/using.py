"""What an editor and a player do on a hosted site."""

import hashlib
import io

import pypdfium2
from PIL import Image

from tests.bad_input.damage import zipped
from tests.hosting.machines.cluster import eventually
from tests.workshop.conftest import GAME

MANAGE, COLOUR = "/games/harbour/manage/", (250, 10, 200)


def picture(colour=COLOUR):
    Image.new("RGB", (700, 520), colour).save(out := io.BytesIO(), "PNG")
    return out.getvalue()


def art_address(data):
    return f"/games/harbour/art/{hashlib.sha256(data).hexdigest()}.png"


def after_job(visitor, answer):
    """The page that a job leads to, or its own once it has ended."""
    assert answer.ok, answer.text
    if "/jobs/" not in answer.url:
        return answer
    job = f"/api/v1/jobs/{answer.url.split('/')[-2]}/"
    eventually(lambda: visitor.get(job).json()["state"] in ("done", "failed"))
    return visitor.get(answer.url)


def load_private_game(owner):
    files = {"game.toml": GAME, "cards.csv": "name,art\nTug,a.png\nAda,\n", "art/a.png": picture()}
    page = owner.post("/load-game/", files={"file": ("harbour.zip", zipped(files))})
    page = owner.post(page.url, data={"slug": "harbour", "private": "on"})
    assert "Harbour is loaded" in after_job(owner, page).text


def upload_art(owner, name, data):
    return owner.post(f"{MANAGE}art/upload/", files={"files": (f"{name}.png", data)})


def start_print(visitor, game="harbour", **order):
    answer = visitor.post(f"/api/v1/games/{game}/print/", json=order)
    assert answer.ok, answer.text
    return answer.json()


def ended(visitor, job):
    def look():
        now = visitor.get(job["url"]).json()
        return now["state"] in ("done", "failed") and now

    return eventually(look)


def colours_printed(visitor, decklist):
    job = ended(visitor, start_print(visitor, decklist=[decklist]))
    assert job["state"] == "done", job["errors"]
    page = pypdfium2.PdfDocument(visitor.get(job["file"]).content)[0].render(scale=0.5).to_pil()
    return {colour for _count, colour in page.convert("RGB").getcolors(1 << 24)}
