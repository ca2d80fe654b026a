import html
import re

import pytest
from playwright.sync_api import expect

from cardbase.catalogue.models import Game
from tests.bad_input.conftest import scene  # noqa: F401
from tests.bad_input.crawling import Crawler
from tests.sites import ROOT

SPANISH = {"Accept-Language": "es-CL,es;q=0.9,en;q=0.5"}
ENGLISH = re.compile(
    r"\b(the|and|with|your?|is|are|of|to|this|for|from|by|in|it|cards?|decks?)(\s|\.?$)"
)
# What people type, and what is written for programs.
LITERAL = re.compile(r"<(code|pre|kbd|textarea|script)\b.*?</\1>", re.DOTALL)
READ_OUT = re.compile(r'\b(?:alt|aria-label|title|placeholder)="([^"]*)"')
TAGS = re.compile(r"<[^>]*>")
TEMPLATE_CODE = re.compile(
    r"{% block width %}\w+|{% (blocktranslate|comment).*?{% end\1 %}|{%.*?%}|{{.*?}}|{#.*?#}",
    re.DOTALL,
)
THE_SAME_IN_ANY_LANGUAGE = {
    "Cardbase",
    "Cockatrice",
    "Tabletop",
    "Simulator",
    "CSV",
    "JSON",
    "XLSX",
    "XML",
}


def texts_of(markup):
    markup = LITERAL.sub("<>", markup)
    return [html.unescape(t).strip() for t in (*TAGS.split(markup), *READ_OUT.findall(markup))]


def test_no_template_holds_unmarked_text():
    unmarked = {
        (path.name, word)
        for path in (ROOT / "templates").rglob("*.html")
        for text in texts_of(TEMPLATE_CODE.sub("", path.read_text(encoding="utf-8")))
        for word in re.findall(r"(?<![\w-])[A-Za-z]{3,}\b(?![=-])", text)  # Not attributes.
        if word not in THE_SAME_IN_ANY_LANGUAGE
    }
    assert not unmarked, sorted(unmarked)


@pytest.mark.slow
def test_no_page_shows_english_to_a_spanish_reader(scene):  # noqa: F811
    Game.objects.exclude(slug=scene.values["slug"]).delete()  # Their own prose is English.
    english, pages = {}, 0
    for visit in Crawler(scene.owner, headers=SPANISH).crawl(scene.values):
        if visit.page and not visit.ask.path.startswith(("/admin/", "/api/")):
            pages += 1
            texts = texts_of(visit.response.body.decode())
            # The scene's own names and prose all hold "zq".
            found = [text for text in texts if ENGLISH.search(text) and "zq" not in text]
            english |= dict.fromkeys(found, visit.ask.path)
    assert not english, "\n".join(f"{path}: {text}" for text, path in english.items())
    assert pages > 100


def test_verdicts_rules_and_terms_follow_the_browser(db, client):
    order = {"decklist": "4 Nadie", "format": "racial"}
    verdict = client.post("/api/v1/games/myl/check/", order, "application/json", headers=SPANISH)
    messages = {each["rule"]: each["message"] for each in verdict.json()["violations"]}
    assert messages["size"] == "0 cartas en la zona Castillo; la regla exige exactamente 50."
    page = client.get("/games/myl/formats/racial/", headers=SPANISH).text
    assert (
        "Tamaño del Castillo" in page,
        "Aliado" in page,
        "Ally" in " ".join(texts_of(page)),
    ) == (True, True, False)


def test_the_switch_keeps_the_page_and_is_remembered(open_page, site):
    page = open_page(site, 360, locale="es-CL")
    page.goto("/games/myl/cards/?q=tipo:aliado")
    expect(page.get_by_role("link", name="Mis mazos")).to_be_visible()
    page.get_by_role("button", name="English").click()
    expect(page.get_by_role("link", name="My decks")).to_be_visible()
    assert "aliado" in page.url
    page.goto("/")
    expect(page.locator("html")).to_have_attribute("lang", "en")


@pytest.mark.parametrize("slug", ["nameless", "myl", "race-battle", "mythalix"])
def test_a_bundled_game_introduces_itself_in_spanish(db, client, slug):
    game = Game.objects.get(slug=slug)
    for path in ("/", f"/games/{slug}/"):
        assert game.description not in html.unescape(client.get(path, headers=SPANISH).text)
        assert game.description in html.unescape(client.get(path).text)
    spanish, english = (client.get(f"/games/{slug}/rules/", headers=h).text for h in (SPANISH, {}))
    assert ("Lo que supusimos" in spanish, "What we assumed" in spanish) == (True, False)
    assert ("Lo que supusimos" in english, "What we assumed" in english) == (False, True)
    assert ("Mitos y Leyendas</a>" in spanish) == (slug == "myl")
