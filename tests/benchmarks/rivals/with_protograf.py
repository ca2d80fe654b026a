"""The print benchmark's job for protograf, run in the game's folder."""

from pathlib import Path

import protograf as p

p.Create(filename="protograf.pdf", paper="A4", margin=1)
p.Data(filename="cards.csv")
p.Deck(width=6.3, height=8.8, grid_marks=True)
p.Card(
    "all",
    p.rectangle(x=0.2, y=0.2, width=5.9, height=8.4, fill="wheat", rounding=0.2),
    p.image(p.T(str(Path.cwd() / "art" / "{{ art }}")), x=0.4, y=1.1, width=5.5, height=4.03),
    p.text(text=p.T("{{ name }}"), x=3.15, y=0.8, font_size=10),
    p.text(text=p.T("{{ cost }}"), x=0.6, y=0.8, font_size=10),
    p.text(text=p.T("{{ type }} {{ tribe }}"), x=3.15, y=5.55, font_size=8),
    p.text(text=p.T("{{ text }}"), x=0.4, y=5.7, width=5.5, height=2.5, font_size=7, wrap=True),
    p.text(text=p.T("{{ rarity }} {{ power }}"), x=3.15, y=8.45, font_size=7),
)
p.Save()
