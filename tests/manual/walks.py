"""The manual's three walk-throughs, step by step, on a new site."""

import io
import re

import pypdfium2
from PIL import Image

from tests.browsers import sign_in_as_owner
from tests.sites import ROOT

_SETTLED = """() => {
  const isSeen = (each) => each.checkVisibility() && each.getBoundingClientRect().top < innerHeight;
  const hasPictures = [...document.images].filter(isSeen).every((each) => each.complete);
  return hasPictures && !document.querySelector("[aria-busy=true], .htmx-request");
}"""


class Reader:
    def __init__(self, browser, site, folder):
        context = browser.new_context(base_url=site.url, viewport={"width": 1280, "height": 800})
        self.page, self.folder = context.new_page(), folder

    def press(self, name, role="button"):
        self.page.get_by_role(role, name=name, exact=True).first.click()

    def follow(self, name):
        self.press(name, "link")

    def settle(self):
        self.page.wait_for_timeout(700)  # Some parts ask the site only after a pause.
        self.page.wait_for_function(_SETTLED)

    def picture(self, name):
        self.settle()
        self.keep(name, Image.open(io.BytesIO(self.page.screenshot())))

    def keep(self, name, picture):
        picture.convert("RGB").save(self.folder / f"{name}.webp", quality=72, method=6)


def example(name):
    return (ROOT / f"cardbase/games/nameless/decks/{name}.txt").read_text(encoding="utf-8")


def player(reader):
    page = reader.page
    page.goto("/games/nameless/cards/?q=type:Creature cost<=2")
    reader.picture("search")
    page.goto("/games/nameless/")
    page.get_by_role("link", name="Old Growth").first.click()
    reader.press("Copy and edit")
    page.get_by_label("Quick add").fill("Mossback Bear")
    page.get_by_label("Quick add").press("Enter")
    page.get_by_role("link", name="Make it legal").wait_for()
    reader.picture("builder")
    deck = page.url
    reader.follow("Make it legal")
    reader.press("Accept")
    page.goto(f"{deck}odds/?q=type:Creature cost<=2&at_least=2&turn=3")
    reader.picture("odds")
    page.goto(deck)
    reader.press("Play")
    play_some_rounds(page)
    reader.picture("table")
    page.goto(f"/games/nameless/print/?deck={deck.split('/')[-2]}")
    reader.picture("print-dialog")
    with page.expect_download() as download:
        reader.press("Download")
    reader.keep("sheet", pypdfium2.PdfDocument(download.value.path())[1].render(scale=1).to_pil())


def play_some_rounds(page):
    def use(target, clicks=1):
        target.click(click_count=clicks)
        page.wait_for_selector("#table:not([aria-busy=true])")

    page.get_by_label("Add an opponent").select_option(label="Raid at Dawn")
    use(page.locator("[data-makes=seat] button"))
    for number in range(3):
        for seat in (0, 1):
            for card in page.locator(f"#area-{seat}-background .piece-button").all()[:1]:
                use(card)
            for _card in range(2 if number else 4):
                use(page.locator("#own-hand .piece-button").first, clicks=2)
            use(page.locator(f"#area-{seat}-archive .piece-button").first)
            use(page.locator("#own-seat").get_by_role("button", name="Prestige: one more"))
            use(page.locator("#pass"))
        if number < 2:
            use(page.get_by_role("button", name="Next round"))
    page.locator("#own-hand .piece-button").first.hover()
    page.evaluate("document.getElementById('table').scrollIntoView()")


def designer(reader):
    page, guide = (
        reader.page,
        (ROOT / "docs/designers/your-own-game.md").read_text(encoding="utf-8"),
    )
    sheet = re.search(r"```csv\n(.*?)```", guide, re.DOTALL)[1]

    def upload(field, text):
        file = {"name": "tidefall.csv", "mimeType": "text/csv", "buffer": text.encode()}
        page.locator(f"input[name={field}]").set_input_files(file)
        page.locator("form[enctype] button.primary").first.click()

    page.goto("/")
    reader.follow("New game")
    upload("file", sheet)
    page.get_by_label("The game's name").fill("Tidefall")
    reader.picture("new-game")
    reader.press("Go on to the rules")
    reader.press("Create the game")
    page.wait_for_url("**/made/**")

    page.goto("/games/tidefall/manage/layout/")
    reader.press("Starter layouts")
    page.locator("#starters").get_by_role("button", name="Full art").click()
    page.locator(".layer-name", has_text="Text: {name}").click()
    page.get_by_label("Size (pt)").fill("13")
    page.evaluate("document.querySelector('main').scrollIntoView()")
    reader.picture("studio")
    reader.press("Save")
    reader.settle()

    page.goto("/games/tidefall/manage/import/")
    upload("files", sheet.replace("Common,1,1,", "Common,1,2,") + "Cabin Cat,Crew,Teal,Common,0,1,")
    page.get_by_role("button", name="Apply").first.wait_for()
    reader.picture("import")

    page.goto("/games/nameless/manage/definition/")
    page.locator("summary > strong").get_by_text(re.compile("cop", re.IGNORECASE)).first.click()
    page.get_by_label("Try a decklist").fill(example("old-growth") + "Deck\n1 Mossback Bear")
    page.locator("details[open] details[open]").first.evaluate(
        "e => e.scrollIntoView({block: 'center'})"
    )
    reader.picture("rule-builder")


def organiser(reader, guest):
    page = reader.page
    page.goto("/games/nameless/")
    reader.follow("Run an event")
    page.get_by_label("The event's name").fill("Friday cup")
    reader.press("Make the event")
    link = page.input_value("#event-link")
    lists = (
        example("raid-at-dawn"),
        example("old-growth") + "Deck\n1 Mossback Bear",
        example("drowned-library"),
    )
    for number, text in enumerate(lists, start=1):
        guest.page.context.clear_cookies()
        guest.page.goto(link)
        guest.page.get_by_label("Player's name").fill(f"Player {number}")
        guest.page.get_by_label("Paste a list").fill(text)
        guest.press("Check the list")
        if number == 2:
            guest.picture("hand-in")
        guest.page.get_by_role("button", name="Hand it in").click()
    page.reload()
    reader.picture("event")


def take_pictures(browser, site, folder):
    readers = visitor, host, guest, owner = [Reader(browser, site, folder) for _reader in range(4)]
    player(visitor)
    organiser(host, guest)
    sign_in_as_owner(owner.page, site)
    designer(owner)
    for reader in readers:
        reader.page.context.close()
