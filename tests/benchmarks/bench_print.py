"""Printing distinct cards, each with a JPEG of its own, against protograf and bare ReportLab.

Each is a whole command, start-up included. Needs uv, and Linux or macOS to measure a process.
"""

import os
import random
import subprocess
import sys
from pathlib import Path
from statistics import median

import pypdfium2
from django.conf import settings
from PIL import Image

from cardbase.workshop.loading import load_game
from tests.benchmarks import generated
from tests.benchmarks.timing import Figure

CARDS, ART, RUNS = 540, (750, 550), 3
PROTOGRAF = "protograf==0.5.2"
HERE = Path(__file__).parent
# A child starts with its parent's peak memory, so a small process has to start the command.
METER = """
import resource, subprocess, sys
subprocess.run(sys.argv[1:], check=True, stdout=subprocess.DEVNULL)
used = resource.getrusage(resource.RUSAGE_CHILDREN)
print(used.ru_utime + used.ru_stime, used.ru_maxrss * (1 if sys.platform == "darwin" else 1024))
"""


def illustrated_game():
    folder, chance = generated.folder("generated-print"), random.Random(CARDS)
    header, *rows = generated.sheet(CARDS).splitlines()
    lines = [f"{header},art", *(f"{row},{n}.jpg" for n, row in enumerate(rows))]
    (folder / "cards.csv").write_text("\n".join(lines), encoding="utf-8")
    (folder / "art").mkdir()
    for n in range(CARDS):
        # Enlarged noise compresses about as well as a painting: some 120 kB each.
        noise = Image.frombytes("RGB", (90, 66), chance.randbytes(90 * 66 * 3))
        noise.resize(ART, Image.Resampling.BICUBIC).save(folder / "art" / f"{n}.jpg", quality=80)
    load_game(folder)
    return folder


def protograf_python():
    environment = Path(settings.DATA_DIR) / "protograf"
    subprocess.run(["uv", "venv", "-q", "-p", sys.executable, environment], check=True)
    subprocess.run(["uv", "pip", "install", "-q", "-p", environment, PROTOGRAF], check=True)
    return environment / "bin" / "python"


def measure(folder, output, *command):
    """Median CPU seconds and peak megabytes, after a run that fills the caches."""
    metered = [sys.executable, "-c", METER, *command]
    # Compiling Python is no part of anyone's time, even where bytecode is not kept.
    env = os.environ | {"PYTHONDONTWRITEBYTECODE": "", "PYTHONPYCACHEPREFIX": str(folder / "pyc")}
    outputs = [subprocess.check_output(metered, cwd=folder, env=env) for _ in range(RUNS + 1)]
    runs = [each.split() for each in outputs[1:]]
    pages = pypdfium2.PdfDocument((folder / output).read_bytes())
    images = [list(page.get_objects([pypdfium2.raw.FPDF_PAGEOBJ_IMAGE])) for page in pages]
    assert [len(on_page) for on_page in images] == [9] * (CARDS // 9), f"{output} is incomplete"
    return median(float(cpu) for cpu, _ in runs), max(int(peak) for _, peak in runs) / 1e6


def run():
    folder, rivals = illustrated_game(), HERE / "rivals"
    command = [HERE.parents[1] / "manage.py", "print_cards", folder.name, "--box", "-o", "ours.pdf"]
    ours, memory = measure(folder, "ours.pdf", sys.executable, *command)
    bare, _ = measure(folder, "reportlab.pdf", sys.executable, rivals / "with_reportlab.py")
    theirs, _ = measure(folder, "protograf.pdf", protograf_python(), rivals / "with_protograf.py")
    yield Figure(f"Print {CARDS} cards with art, CPU time", ours, "s")
    yield Figure("The same with plain faces in bare ReportLab", bare, "s")
    yield Figure(f"The same with plain faces in {PROTOGRAF.replace('==', ' ')}", theirs, "s")
    yield Figure("CPU time, against protograf", 100 * ours / theirs, "%", at_most=10)
    yield Figure("Peak memory of that print", memory, "MB", at_most=400)
    pdf = (folder / "ours.pdf").read_bytes()
    art = [path.read_bytes() for path in (folder / "art").iterdir()]
    excess = 100 * (len(pdf) / sum(map(len, art)) - 1)
    yield Figure("Size of the PDF beyond that of its art", excess, "%", at_most=5)
    unchanged = sum(jpeg in pdf for jpeg in art)
    yield Figure("JPEGs embedded unchanged", unchanged, "files", at_least=CARDS)
