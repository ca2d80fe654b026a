"""Arkham Horror's first ten investigators as a game, made from ArkhamDB's published cards."""

import json

import rules

GAME = """
format_version = 1
slug = "arkham"
name = "Arkham Horror"
identity = ["name", "xp"]

[fields]
xp = "number"
limit = "number"
size = "number"
permanent = "flag"
weakness = "terms"
code = "text"
owner = "text"
options = "text"

[zones]
investigator = { leader = true, takes = "type:investigator", only = true }
main = { label = "Deck" }

[formats.standard.rules]
investigator = { zone = "investigator", exactly = 1 }
size = { zone = "main", cards = "has:xp -is:permanent", exactly = "@investigator.size" }
access = { zone = "main", cards = "-has:owner -has:weakness", allow = ["@investigator.options"] }
copies = { per = "name", max = "limit" }
weakness = { zone = "main", cards = "weakness:basicweakness", min = 1 }
foreign = { zone = "main", cards = "has:owner", require = "owner=@investigator.code" }
signature = { cards = "owner=@investigator.code", per = "card", every = true, exactly = 1 }
"""


def published(corpora):
    files = sorted((corpora / "published" / "arkham").glob("*.json"))
    return [row for path in files for row in json.loads(path.read_text(encoding="utf-8"))]


def pool(rows):
    """A card's id is its code, as a number."""
    return rules.CardPool(rules.parse_game(GAME), map(_card, rows))


def traits(row):
    return tuple(filter(None, map(str.strip, row.get("traits", "").split("."))))


def _card(row):
    size = row.get("deck_requirements", "").partition(",")[0].removeprefix("size:")
    values = {
        "type": (row["type_code"],),
        "color": (row["faction_code"],),
        "tribe": traits(row) or None,
        "xp": row.get("xp"),
        "limit": row["deck_limit"],
        "size": int(size) if size else None,
        "permanent": row.get("permanent"),
        "weakness": (row["subtype_code"],) if "subtype_code" in row else None,
        "code": row["code"],
        "owner": row.get("restrictions", "").removeprefix("investigator:") or None,
        "options": "\n".join(_allowances(row.get("deck_options", []))) or None,
    }
    given = {name: value for name, value in values.items() if value is not None}
    return rules.Card(int(row["code"]), row["name"], given)


def _allowances(options):
    """An option with `not` narrows all that follow it."""
    barred = []
    for option in options:
        if option.get("not"):
            barred.append(f"-({_query(option)})")
        else:
            limit = [f"{option['limit']} of"] if "limit" in option else []
            yield " ".join([*limit, _query(option), *barred])


def _query(option):
    lists = {"color": option.get("faction"), "tribe": option.get("trait")}
    parts = [f"{field}:{','.join(names)}" for field, names in lists.items() if names]
    if level := option.get("level"):
        parts.append(f"xp>={level['min']} xp<={level['max']}")
    return " ".join(parts)
