import json
from urllib.parse import urlencode

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile

from cardbase.catalogue.models import Game
from tests.api import answer, error

pytestmark = pytest.mark.django_db

CHECK = "/api/v1/games/nameless/check/"
JSON, TEXT, FORM = "application/json", "text/plain", "application/x-www-form-urlencoded"


@pytest.mark.parametrize("extra", ["", "\n2 Ñandú", "\n9 {name}"])
def test_every_way_of_sending_gives_the_commands_verdict(client, command, bundled, tmp_path, extra):
    pool = bundled("nameless")
    text = Game.objects.get(slug="nameless").example_decks.first().text
    text = "\n" + text + extra.format(name=pool.cards[0].name)
    options = {"format": list(pool.game.formats)[-1] if extra else "", "on": "2026-06-01"}
    path = tmp_path / "deck.txt"
    path.write_text(text, encoding="utf-8")
    flags = [f"--{name}={value}" for name, value in options.items()]
    expected = json.loads(command("check_deck", "nameless", path, "--json", *flags).out)
    del expected["file"]
    assert expected["legal"] == (not extra)
    values, address = {"decklist": text, **options}, f"{CHECK}?{urlencode(options)}"
    for response in (
        client.post(CHECK, values, JSON),
        client.post(CHECK, urlencode(values), FORM),
        client.post(CHECK, values),
        client.post(address, {"decklist": SimpleUploadedFile("a.txt", text.encode("utf-16"))}),
        client.post(address, text.replace("\n", "\r\n").encode("utf-8-sig"), TEXT),
    ):
        assert answer(response) == expected | {"notices": []}


def test_a_guessed_encoding_is_noted(client):
    verdict = answer(client.post(CHECK, "2 Ñandú".encode("cp1252"), TEXT))
    assert verdict["unknown"][0]["text"] == "2 Ñandú"
    assert [notice["code"] for notice in verdict["notices"]] == ["guessed_encoding"]


def test_bad_input_gets_the_one_error_shape(client):
    for body, kind, status, code, parameter in [
        ("{", JSON, 400, "parse_error", None),
        (b"\xff", JSON, 400, "parse_error", None),
        ("[" * 100_000, JSON, 400, "unreadable_request", None),
        ("[]", JSON, 400, "invalid", None),
        ("null", JSON, 400, "null", None),
        ("", JSON, 400, "required", "decklist"),
        ('{"decklist": 3}', JSON, 400, "invalid", "decklist"),
        ('{"decklist": null}', JSON, 400, "null", "decklist"),
        (r'{"decklist": "\u0000"}', JSON, 400, "null_characters_not_allowed", "decklist"),
        (r'{"decklist": "\ud800"}', JSON, 400, "surrogate_characters_not_allowed", "decklist"),
        ('{"decklist": "", "format": []}', JSON, 400, "invalid", "format"),
        ('{"decklist": "", "format": "absent"}', JSON, 400, "unknown_format", "format"),
        ('{"decklist": "", "on": "2026-02-30"}', JSON, 400, "bad_date", "on"),
        ("on=1", f"{FORM}; charset=hex", 400, "required", "decklist"),
        ("x", "multipart/form-data", 400, "parse_error", None),
        ("a\0", TEXT, 400, "not_text", "decklist"),
        ("a\n" * 6000, TEXT, 400, "decklist_too_long", "decklist"),
        ("a" * 4_000_000, TEXT, 413, "request_too_large", None),
        ("a", "image/png", 415, "unsupported_media_type", None),
    ]:
        fault = error(client.generic("POST", CHECK, body, kind), status)
        assert (fault["code"], fault["parameter"]) == (code, parameter), body[:40]
