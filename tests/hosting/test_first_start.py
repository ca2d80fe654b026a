"""Cardbase on an empty data folder. CARDBASE_INSTALLED names another copy to test."""

import json
import os
import re
import socket
import sys
from urllib.request import Request, urlopen

import pytest

from tests.sites import ROOT, Site


def new_site(folder, **variables):
    installed = os.environ.get("CARDBASE_INSTALLED")
    return Site(folder, [installed], **variables) if installed else Site(folder, **variables)


@pytest.fixture(scope="module")
def first(tmp_path_factory):
    with new_site(tmp_path_factory.mktemp("first") / "data").serving() as site:
        yield site


def fetch(site, path):
    with urlopen(site.url + path) as response:
        return response.read()


def test_the_first_start_serves_the_games_with_all_that_their_pages_load(first):
    home = fetch(first, "/").decode()
    for name in ("Nameless TCG", "Myths and Legends", "Race Battle", "Mythalix"):
        assert name in home
    loaded = set(re.findall(r'<(?:link|script|img)[^>]*? (?:href|src)="([^"]+)"', home))
    assert any(path.endswith(".css") for path in loaded)
    assert all(path.startswith("/") and fetch(first, path) for path in loaded)
    assert fetch(first, "/healthz") == b"ok\n"


def test_the_site_speaks_spanish(first):
    with urlopen(Request(first.url, headers={"Accept-Language": "es"})) as response:
        assert "Juegos" in response.read().decode()


def test_commands_work_beside_the_running_site(first, tmp_path):
    checked = first.run("check_deck", "race-battle", "-", "--json", stdin="2 불꽃")
    assert (checked.returncode, checked.stderr) == (1, "")
    assert json.loads(checked.stdout)["unknown"][0]["text"] == "2 불꽃"
    printed = first.run("print_cards", "mythalix", "--box", "-o", tmp_path / "box.pdf")
    assert "Cards: 108. Pages: 12." in printed.stdout


def test_a_port_in_use_is_explained(first):
    with socket.create_server(("127.0.0.1", 0)) as taken:
        result = first.run("serve", "--port", taken.getsockname()[1])
    assert result.returncode == 2
    assert "Try another --port" in result.stderr
    assert "Traceback" not in result.stderr


def test_another_package_named_rules_is_explained(tmp_path):
    (tmp_path / "rules").mkdir()
    (tmp_path / "rules" / "__init__.py").touch()
    entry = [sys.executable, "-c", "from cardbase.cli import main; main()"]
    path = os.pathsep.join(map(str, (tmp_path, ROOT)))
    result = Site(tmp_path / "data", entry, PYTHONPATH=path).run("serve")
    assert result.returncode == 2
    assert "environment of its own" in result.stderr
