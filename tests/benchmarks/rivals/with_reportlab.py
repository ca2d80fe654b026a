"""The print benchmark's job in bare ReportLab, with no checks and no embedded fonts."""

import csv
from pathlib import Path

from reportlab import rl_config
from reportlab.lib.units import mm
from reportlab.lib.utils import simpleSplit
from reportlab.pdfgen.canvas import Canvas

rl_config.useA85 = 0
canvas = Canvas("reportlab.pdf")
rows = csv.DictReader(Path("cards.csv").read_text(encoding="utf-8").splitlines())
for number, row in enumerate(rows):
    if number and number % 9 == 0:
        canvas.showPage()
    x, y = (10.5 + 63 * (number % 3)) * mm, (16.5 + 88 * (number // 3 % 3)) * mm
    canvas.rect(x, y, 63 * mm, 88 * mm)
    canvas.drawImage(f"art/{row['art']}", x + 4 * mm, y + 37 * mm, 55 * mm, 40 * mm)
    canvas.setFont("Helvetica", 7)
    canvas.drawString(x + 4 * mm, y + 80 * mm, f"{row['cost']} {row['name']}")
    lines = [f"{row['type']} {row['tribe']}", *simpleSplit(row["text"], "Helvetica", 7, 55 * mm)]
    for index, line in enumerate(lines):
        canvas.drawString(x + 4 * mm, y + 33 * mm - 8 * index, line)
canvas.save()
