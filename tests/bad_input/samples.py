"""Sound input that uses most of each parser, for the tests to damage."""

GAME = """
format_version = 1
slug = "harbour"
name = "Harbour"
language = "en"
description = "Ships"
identity = ["name"]
types = ["Pilot", { name = "Ship", aliases = ["Boat"], names = { es = "Barco" } }]
colors = [{ name = "Red", hex = "#b3372f", beats = ["Blue"], tribes = ["Navy"] }, "Blue"]
rarities = ["Common", "Rare"]
tribes = ["Navy"]
keywords = [{ name = "Guard", description = "Blocks first." }]
editions = [{ name = "Core Set", code = "CORE" }, { name = "Rex", block = "Core Set" }]
phrases = { "cost<=2" = ["cheap"] }

[fields]
cost = { type = "number", label = "Coins", symbols = ["X"], aliases = ["price"] }
power = "number"
foil = "flag"
tag = { type = "terms", separator = ";" }

[zones]
pilot = { label = "Pilot", leader = true, takes = "type:Pilot" }
main = { label = "Deck" }
side = { label = "Sideboard", aliases = ["SB"] }

[setup]
hand = 2
mulligan = "same"
set_aside = "type:Pilot"

[odds]
early = { cards = "cost<=2", at_least = 1, turn = 1 }

[formats.standard.rules]
pilot = { zone = "pilot", exactly = 1, label = "Pilot" }
size = { zone = "main", min = 2, max = "@pilot.power * 10 + 1" }
colors = { zone = "main", require = "color<=@pilot.color" }
copies = { per = "name", max = 3, severity = "warning" }
budget = { sum = "cost", max = 100, when = "type:Ship" }
fleets = { distinct = "tribe", max = 2 }
access = { allow = ["has:name", "2 of cost>1"], unless = { zone = "side", min = 2 } }
top = { highest = "power", from = 2020-01-01 }
might = { value = "#top + #fleets", max = 99, sentence = "Stay modest." }
spread = { per = "color", distinct = "name", having = 2, max = 9 }

[formats.small]
name = "Small"
extends = "standard"

[curve]
by = "cost"
of = "power"
expected = { 1 = 1, 2 = 2.5 }

[checks]
armed = { cards = "type:Ship", require = "has:power" }
"""

CARDS = """\
id,name,type,color,tribe,cost,power,foil,tag,text,rarity,edition,number,copies,art
a1,Old Pilot,Pilot,"Red, Blue",Navy,,3,yes,Slow;Wise,Guard.,Rare,Core Set,1,1,pilot.png
a2,Fire Ship,Ship,Red,Navy,2,1.5,no,,"Pay {coin}: Guard.
Then sink.",Common,Core Set,2,3,
a3,Fire Ship,Ship,Red,Navy,2,1.5,no,,"Pay {coin}: Guard.
Then sink.",Common,Rex,7b,1,
a4,Smuggler,Ship,Blue,Rogue,X,2,,Fast,,Common,Rex,8,2,
"""
OTHER_SHEETS = [
    "Red cards\nName\tType\tCost/Power\tText\nSloop\tShip\t3/2\tGuard\nBrig\tBoat\t4/X\t\n",
    "name;cost;power;aliases\nSloop;1,5;2;Skiff\nSmuggler;3;-;\n",
    "| Name | Type | Cost |\n|---|:-:|--|\n| **Sloop** | Ship | 3 |\n| Brig | Ship | 4 |\n",
    "Name\nType\nCost\nSloop\nShip\n3\nBrig\nShip\n4\n",
    '[{"name": "Sloop", "type": ["Ship"], "stats": {"cost": 3, "power": 2.5}, "foil": true}]',
    '{"cards": [{"name": "Sloop", "type_id": 1, "cost": 3}], "types": [{"id": 1, "name": "Ship"}]}',
]
BANLISTS = "format,from,card,max\nstandard,2026-03-01,Fire Ship,0\nsmall,2026/09/01,,\n"
DECKLIST = """\
# My deck
Pilot: Old Pilot
Deck (5)
2x Fire Ship (CORE) 2
Smuggler x3
1 Nothing Known
SB: 1 Fire Ship [REX]
"""
CHAT = """\
[12/03/2026, 18:04:11] Ada: 1 Old Pilot
2 Fire Ship
3 Smuggler
12/03/2026, 18:05 - Bo: hello
Bo — Today at 18:06
2 Smugler
"""
QUERIES = [
    'type:Ship cost<=2 -(color:Red or "fire ship") order:-cost',
    "color<=Red,Blue power>cost has:text is:foil legal:standard",
    'edition:CORE number>=2 name="Smuggler" text:guard cost=X tag:Fast',
]
BOUNDS = ["@pilot.power * 10 + 1", "(40 - 2) / 3", "12"]
LAYOUT = """
format_version = 1
width = 63
icons = { coin = "star" }
look = [{ when = "type:Ship", tint = "#334455", symbol = "star", language = "en" }]
back = [{ title = "Harbour", pattern = "lattice", color = "#e6c878" }]
box = [
  { kind = "shape", x = 2, y = 2, width = 59, height = 84, radius = 2, fill = "#ffffff", line = 1 },
  { kind = "art", x = 4, y = 12, width = 55, height = 30, stroke = "#000000" },
  { kind = "badge", x = 3, y = 3, width = 8, height = 8, text = "{cost}", icon = "star" },
  { kind = "text", x = 12, y = 3, width = 45, height = 8, text = ["{name}", "{type}"], size = 9 },
  { kind = "text", x = 4, y = 45, width = 55, height = 36, text = "{text}", keywords = true },
  { kind = "image", x = 50, y = 78, width = 6, height = 6, file = "a.png", when = "cost>1" },
]
"""
FOLDER = {
    "game.toml": GAME,
    "cards.csv": CARDS,
    "banlists.csv": BANLISTS,
    "layout.toml": LAYOUT,
    "rules.md": "# How to play\n\nSail.\n",
    "decks/fleet.txt": f"# format: standard\n# about: Ships\n{DECKLIST}",
}
