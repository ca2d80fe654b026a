"""Printing distinct cards, each with a JPEG of its own, against protograf and bare ReportLab."""

import csv
import os
import random
import shutil
import subprocess
import sys
from hashlib import sha256
from io import BytesIO
from pathlib import Path

import pypdfium2
from django.conf import settings
from PIL import Image

from cardbase.workshop.folders.loading import load_game
from tests.benchmarks import generated
from tests.benchmarks.commands import CARDBASE, median_costs
from tests.benchmarks.timing import Figure

CARDS, ART, ROUNDS = 540, (750, 550), 7
PROTOGRAF = "protograf==0.5.2"
RIVALS = Path(__file__).parent / "rivals"
SLUG, MARKED = "generated-print", "generated-marked"
IMAGE = pypdfium2.raw.FPDF_PAGEOBJ_IMAGE


def painting(chance):
    """Enlarged noise compresses about as well as a painting: some 120 kB each."""
    noise, out = Image.frombytes("RGB", (90, 66), chance.randbytes(90 * 66 * 3)), BytesIO()
    noise.resize(ART, Image.Resampling.BICUBIC).save(out, "JPEG", quality=80)
    return out.getvalue()


def prepare(scale):
    folder, chance = generated.folder(SLUG), random.Random(CARDS)
    header, *rows = generated.sheet(CARDS * scale).splitlines()
    lines = [f"{header},art", *(f"{row},{n}.jpg" for n, row in enumerate(rows))]
    (folder / "cards.csv").write_text("\n".join(lines), encoding="utf-8")
    (folder / "art").mkdir()
    paintings = [painting(chance) for _ in range(CARDS)]
    for n in range(CARDS * scale):
        # Painting is slow. Padding after its end makes a JPEG another file.
        (folder / "art" / f"{n}.jpg").write_bytes(paintings[n % CARDS] + bytes(n // CARDS))
    load_game(folder)
    load_game(marked_copy(folder))


def marked_copy(folder):
    """The same game with markup on. Each text has bold, italic, a line break and two roundels."""
    copy = generated.folder(MARKED)
    shutil.copytree(folder / "art", copy / "art", copy_function=os.link)
    (copy / "game.toml").write_text('markup = "markdown"\n' + (copy / "game.toml").read_text())
    (copy / "layout.toml").write_text("format_version = 1\nroundels = true\n")
    with (folder / "cards.csv").open(encoding="utf-8") as sheet:
        rows = list(csv.DictReader(sheet))
    with (copy / "cards.csv").open("w", encoding="utf-8", newline="") as sheet:
        writer = csv.DictWriter(sheet, rows[0])
        writer.writeheader()
        writer.writerows(row | {"text": marked(row["text"])} for row in rows)
    return copy


def marked(text):
    first, second, *middle, last = text.split()
    return f"{{2}}{{T}} **{first} {second}** {' '.join(middle)}<br>_{last}_"


def protograf_python():
    environment = settings.DATA_DIR / "protograf"
    subprocess.run(["uv", "venv", "-q", "-p", sys.executable, environment], check=True)
    subprocess.run(["uv", "pip", "install", "-q", "-p", environment, PROTOGRAF], check=True)
    return environment / "bin" / "python"


def embedded_images(path, cards):
    """A hash of each image as it is stored, from a PDF that must have nine on every page."""
    pages = [
        [sha256(image.get_data()).digest() for image in page.get_objects([IMAGE])]
        for page in pypdfium2.PdfDocument(path)
    ]
    assert list(map(len, pages)) == [9] * (cards // 9), f"{path.name} is incomplete"
    return {image for page in pages for image in page}


def run(scale):
    folder, cards = settings.DATA_DIR / SLUG, CARDS * scale
    os.environ["CARDBASE_MAX_PRINT_CARDS"] = str(cards)
    commands = {
        "ours.pdf": (*CARDBASE, "print_cards", SLUG, "--box", "-o", "ours.pdf"),
        "marked.pdf": (*CARDBASE, "print_cards", MARKED, "--box", "-o", "marked.pdf"),
        "reportlab.pdf": (sys.executable, RIVALS / "with_reportlab.py"),
    }
    if scale == 1:  # Or protograf would take minutes.
        commands["protograf.pdf"] = (protograf_python(), RIVALS / "with_protograf.py")
    # The median leaves out the first round, which compiles Python and fills the caches.
    ours, rich, bare, *others = median_costs(commands.values(), ROUNDS if scale == 1 else 1, folder)
    images = {name: embedded_images(folder / name, cards) for name in commands}
    yield Figure(f"Print {CARDS} cards with art, CPU time", ours.cpu_seconds, "s")
    yield Figure("The same with plain faces in bare ReportLab", bare.cpu_seconds, "s")
    for theirs in others:
        name, share = PROTOGRAF.replace("==", " "), 100 * ours.cpu_seconds / theirs.cpu_seconds
        yield Figure(f"The same with plain faces in {name}", theirs.cpu_seconds, "s")
        yield Figure("CPU time, against protograf", share, "%", at_most=10)
    longer = 100 * (rich.cpu_seconds / ours.cpu_seconds - 1)
    yield Figure("More CPU time with markup and roundels", longer, "%", at_most=20)
    art = list((folder / "art").iterdir())
    ratio = (folder / "ours.pdf").stat().st_size / sum(path.stat().st_size for path in art)
    yield Figure("Size of the PDF beyond that of its art", 100 * (ratio - 1), "%", at_most=5)
    unchanged = sum(sha256(path.read_bytes()).digest() in images["ours.pdf"] for path in art)
    yield Figure("JPEGs embedded unchanged", 100 * unchanged / cards, "%", at_least=100)
    yield Figure("Peak memory of that print", ours.megabytes, "MB", at_most=400)
