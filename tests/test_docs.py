"""The manual's examples run, and it names every setting, limit, command and flag."""

import json
import re
import shlex
import shutil
import subprocess
import tomllib
import zipfile
from dataclasses import asdict

import openpyxl
import pytest
import tomlkit
from django.core.management import BaseCommand, get_commands, load_command_class

import rules
from cardbase.core.limits import SiteLimits
from cardbase.printing.layout.reading import parse_layout
from cardbase.workshop.folders.bundled import GAMES_FOLDER
from tests.browsers import need
from tests.rules import pacts
from tests.sites import ROOT

PATHS = sorted((ROOT / "docs").rglob("*.md"))
PAGES = {path.stem: path.read_text(encoding="utf-8") for path in PATHS}
README = (ROOT / "README.md").read_text(encoding="utf-8")
MANUAL = "\n".join(PAGES.values())
COMMANDS = {
    name: app for name, app in get_commands().items() if app.startswith(("cardbase", "decks"))
}


def blocks(language, text=MANUAL):
    return re.findall(rf"^```{language}\n(.*?)^```", text, re.MULTILINE | re.DOTALL)


def lines_of(program, text=MANUAL):
    lines = "".join(blocks("sh", text)).replace("\\\n", "").splitlines()
    return [line for line in lines if line.startswith(f"{program} ")]


def flags(command):
    options = command.create_parser("cardbase", "")._actions
    return {option.option_strings[-1] for option in options if option.option_strings}


def test_every_setting_is_documented():
    names = ("settings.py", "core/environment.py", "core/stores/settings.py")
    sources = [(ROOT / "cardbase" / name).read_text() for name in names]
    read = set(re.findall(r'"((?:CARDBASE|DATABASE)_[A-Z0-9_]+)"', "".join(sources)))
    tables = PAGES["commands"] + PAGES["accounts"] + PAGES["several-machines"]
    assert len(read) > 10
    assert read == set(re.findall(r"`([A-Z]+_[A-Z0-9_]+)`", tables))


def test_every_limit_is_documented_with_its_default():
    rows = re.findall(r"^\| `(\w+)` \| ([\d,]+) \|", PAGES["limits"], re.MULTILINE)
    assert {name: int(value.replace(",", "")) for name, value in rows} == asdict(SiteLimits())


@pytest.mark.parametrize("name", COMMANDS)
def test_every_command_and_flag_is_documented(name):
    assert re.search(f"`{name}[ `]", PAGES["commands"])
    own = flags(load_command_class(COMMANDS[name], name)) - flags(BaseCommand())
    assert [flag for flag in own - {"--output"} if not re.search(rf"{flag}\b", MANUAL)] == []


def test_every_exported_name_is_documented():
    assert [name for name in rules.__all__ if f"`{name}`" not in PAGES["architecture"]] == []


def test_every_page_is_listed_and_every_link_leads_somewhere():
    assert {ROOT / each for each in re.findall(r"\]\((docs/[\w/-]+\.md)\)", README)} == set(PATHS)
    for source in (*PATHS, ROOT / "README.md"):
        for name, heading in re.findall(r"\]\(([\w./-]*)#?([\w-]*)\)", source.read_text("utf-8")):
            target = source.parent / name if name else source
            assert target.is_file(), (source.name, name)
            if heading:
                titles = re.findall(r"^#+ (.*)", PAGES[target.stem].lower(), re.MULTILINE)
                anchors = [re.sub(r"[^\w -]", "", each).replace(" ", "-") for each in titles]
                assert heading in anchors, (source.name, name, heading)


def test_the_example_queries_find_cards(bundled):
    table = PAGES["search"].partition("| Query | Finds |")[2].partition("\n\n")[0]
    queries = re.findall(r"^\| `(.+?)` \|", table, re.MULTILINE)
    assert len(queries) > 5
    assert [query for query in queries if not bundled("nameless").search(query)] == []


@pytest.mark.parametrize(
    ("page", "slug"),
    [
        ("game-folder", "myl"),
        ("card-sheets", "myl"),
        ("design-report", "nameless"),
        ("table-layout", "harbour"),
    ],
)
def test_the_example_tables_fit_a_game(page, slug):
    harbour = blocks("toml", PAGES["game-folder"])[0]
    path = GAMES_FOLDER / slug / "game.toml"
    tables = tomllib.loads(path.read_text(encoding="utf-8") if path.exists() else harbour)
    tables["types"].append("Army")  # The design report's example asks for it.
    examples = [tomllib.loads(each) for each in blocks("toml", PAGES[page]) if each != harbour]
    assert examples
    for example in examples:
        assert rules.parse_game(tomlkit.dumps(tables | example)).slug == slug


def test_the_example_rules_give_verdicts(bundled):
    tables = tomllib.loads((GAMES_FOLDER / "nameless" / "game.toml").read_text(encoding="utf-8"))
    game = rules.parse_game(
        tomlkit.dumps(tables | tomllib.loads(blocks("toml", PAGES["deck-rules"])[0]))
    )
    pool = rules.CardPool(game, bundled("nameless").cards)
    deck = rules.read_decklist(pool, f"40 {pool.search('cost=4 -rarity:Mythic')[0].name}")
    broken = {
        name: {each.rule for each in rules.check_deck(pool, deck, name).violations}
        for name in game.formats
    }
    assert broken == {"standard": {"legend", "copies"}, "budget": {"legend", "price"}}


@pytest.mark.parametrize(
    "block", blocks("toml", PAGES["deck-rules"].partition("## The shape")[0])[1:]
)
def test_each_further_example_rule_fits_a_game(block):
    tables = tomllib.loads(pacts.GAME)
    tables["fields"] |= {"ember": "number", "frost": "number"}
    zones = tables["zones"] | {"pet": {}}
    example = tomllib.loads(block if block[0] == "[" else f"[formats.standard.rules]\n{block}")
    example["zones"] = zones | example.get("zones", {})
    assert rules.parse_game(tables | example).default_format.rules


def test_the_example_layouts_read():
    game = rules.parse_game(
        'format_version = 1\nslug = "a"\nname = "A"\nfields.cost = "number"\nzones.main = {}'
    )
    layout = parse_layout("".join(blocks("toml", PAGES["layouts"])), game)
    assert "crown-back.png" in layout.files


@pytest.fixture
def reader(own_site):
    """A site, in a folder that holds the files which the examples name."""
    folder = own_site.folder.parent
    for name in ("harbour", "sets", "expansions"):
        (folder / name).mkdir()
    files = {
        "tidefall.csv": blocks("csv", PAGES["your-own-game"])[0],
        "sets/first.csv": blocks("csv", PAGES["your-own-game"])[0],
        "expansions/second.csv": "Name,Coins\nSloop,1\n",
        "harbour/game.toml": blocks("toml", PAGES["game-folder"])[0],
        "banlists.csv": blocks("csv", PAGES["game-folder"])[0],
    }
    for name, text in files.items():
        (folder / name).write_text(text, encoding="utf-8")
    for name in ("mine.txt", "deck.txt"):
        shutil.copy(GAMES_FOLDER / "nameless" / "decks" / "raid-at-dawn.txt", folder / name)
    workbook = openpyxl.Workbook()
    for row in (["Name", "Coins"], ["Fire Ship", 2]):
        workbook.active.append(row)
    for name in ("cards.xlsx", "core.xlsx"):
        workbook.save(folder / name)
    with zipfile.ZipFile(folder / "promos.zip", "w") as archive:
        archive.writestr("promos.csv", "Name,Coins\nGolden Hind,5\n")
    return own_site


@pytest.mark.slow
def test_the_example_commands_run(reader):
    """Those that serve or restore a site are run by the tests of hosting and of backups."""
    reader.succeed("load_game", "harbour")
    commands = [shlex.split(line)[1:] for line in lines_of("cardbase")]
    commands = [each for each in commands if each[0] not in ("serve", "restore")]
    assert len(commands) > 7
    for arguments in sorted(commands, key=lambda each: each[0] != "new_game"):
        reader.succeed(*(each for each in arguments if each != "--watch"))  # That never ends.
    assert (reader.folder.parent / "tidefall.pdf").read_bytes().startswith(b"%PDF")


@pytest.mark.slow
def test_the_example_requests_are_answered(reader):
    need(shutil.which("curl"), "curl is not installed")
    script = (
        "from cardbase.accounts.models import User; from cardbase.accounts.tokens import *;"
        "print(issue_token(User.objects.create(username='ada'), 'manual'))"
    )
    token = reader.succeed("shell", "--no-imports", "-c", script).stdout.strip()
    assert len(lines_of("curl")) > 3
    with reader.serving():
        for line in lines_of("curl"):
            line = line.replace("http://127.0.0.1:8000", reader.url).replace("$TOKEN", token)
            command = [*shlex.split(line), "--fail-with-body", "--silent", "--noproxy", "*"]
            answer = subprocess.run(command, cwd=reader.folder.parent, capture_output=True)
            assert answer.returncode == 0, answer.stdout
            assert not json.loads(answer.stdout).get("errors")
