"""A small game for the tests of `rules`."""

import tomllib

import rules

GAME = """
format_version = 1
slug = "tidefall"
name = "Tidefall"
types = ["Captain", "Crew", { name = "Tactic", aliases = ["Táctica"] }, "Ally"]
colors = [{ name = "Red", aliases = ["R"] }, "Blue", "Green"]
rarities = ["Common", "Rare", "Legendary"]
editions = [{ name = "Core Set", code = "CORE" }, { name = "Rex", block = "Core Set" }, "B"]

[fields]
cost = { type = "number", label = "Coins", symbols = ["X"] }
power = "number"
crew_limit = "number"
foil = "flag"
tag = "terms"
tribe = { label = "Guild" }

[zones]
captain = { label = "Captain", leader = true, takes = "type:Captain" }
main = { label = "Deck" }
side = { label = "Sideboard", aliases = ["SB"] }

[formats.standard.rules]
"""


def game(more="", **top_level):
    return rules.parse_game(tomllib.loads(GAME + more) | top_level)


def card(name, id=0, editions=(), aliases=(), retired=False, rarity=None, **values):
    """Terms are written as words in one string; editions as `Name` or `Name#number`."""
    for field in ("type", "color", "tribe", "keyword", "tag"):
        if isinstance(values.get(field), str):
            values[field] = tuple(values[field].split())
    printings = []
    for place, written in enumerate(editions or (["B"] if rarity else [])):
        edition, _, number = written.partition("#")
        block = "Core Set" if edition == "Rex" else edition
        own = {"edition": (edition,), "block": (block,), "number": number}
        own["rarity"] = (rarity,) if rarity else ()
        printings.append(rules.Printing(id * 10 + place, {k: v for k, v in own.items() if v}))
    values = {field: value for field, value in values.items() if value not in ((), "", None)}
    return rules.Card(id, name, values, tuple(aliases), tuple(printings), retired)


def pool(cards, more="", banlists=(), **top_level):
    for number, each in enumerate(cards, start=1):
        each.id = number
    return rules.CardPool(game(more, **top_level), cards, banlists)


def codes(error):
    return [problem.code for problem in error.value.problems]
