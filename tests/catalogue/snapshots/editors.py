"""Seeded changes to a small game, through each of the ways in which people make them."""

import csv
import io
import random
from dataclasses import asdict

from django.db import connection
from django.urls import reverse

from cardbase.catalogue.models import Card, Edition, Game, Printing, Tribe, changing
from cardbase.catalogue.snapshots import editor_snapshot_of
from cardbase.workshop.art.files import changing_art
from cardbase.workshop.cards.comparison import version_of
from cardbase.workshop.cards.merging import merge_cards
from cardbase.workshop.editing import editing
from tests.catalogue.sheets import load_kept

TOML = """
markup = "markdown"
colors = ["Red", "Blue"]
[fields]
cost = "number"
foil = "flag"
notes = { type = "text", private = true }
marks = { type = "terms", private = true }
[formats.standard.rules]
size = { zone = "main", min = 2 }
"""
NAMES = ["Imp", "imp", "Ogre", "Émir", "Ant", "Zebra", "Mole", "Yak", "Bat", "Newt"]
CELLS = {
    "cost": ["", "1", "01", "2", "2.5", "X"],
    "foil": ["", "x"],
    "color": ["", "Red", "Blue", "Blue, Red"],
    "tribe": ["", "Elf", "Orc", "Elf, Troll", "Gnome"],
    "text": ["", "Draw a card.", "**Bites** twice."],
    "notes": ["", "Too weak"],
    "marks": ["", "cut", "new"],
    "edition": ["Core", "Core", "Extra", "Promo"],
    "rarity": ["", "Common", "Rare"],
    "artist": ["", "Ann"],
    "art": ["", "a.png", "pictures\\b.png"],
}


def described(pool):
    """All that a pool holds, in a form that compares by value and by order."""
    terms = {name: (each.terms, each.closed) for name, each in pool.game.terms.items()}
    return {
        "cards": [asdict(card) for card in pool.cards],
        "labels": [pool.names.label(card) for card in pool.cards],
        "by id": sorted((pk, pool.cards.index(card)) for pk, card in pool.by_id.items()),
        "merged": pool.merged,
        "bans": [asdict(each) for each in pool.banlists],
        "game": (list(pool.game.fields.values()), terms, repr(pool.game.formats)),
    }


class Editor:
    """Each public method makes one change, which the game may refuse."""

    def __init__(self, seed, command, client, folder):
        self.chance = random.Random(seed)
        self.command, self.client, self.folder = command, client, folder
        load_kept(command, folder, self.sheet(NAMES[:7]), TOML)

    @property
    def game(self):
        return Game.objects.get(slug="kept")

    @property
    def pool(self):
        return editor_snapshot_of(self.game).pool

    def sheet(self, names):
        rows = ([name, *map(self.chance.choice, CELLS.values())] for name in names)
        csv.writer(out := io.StringIO()).writerows([["name", *CELLS], *rows])
        return out.getvalue()

    def _run(self, name, text, *flags):
        (path := self.folder / "given.csv").write_text(text, encoding="utf-8")
        self.command(name, "kept", path, *flags)

    def _any(self, rows):
        return self.chance.choice(list(rows.order_by("pk")))

    def _card(self):
        return self._any(self.game.cards.filter(merged_into=None))

    def _printing(self):
        return self._any(Printing.objects.filter(card__game=self.game))

    def _post_admin(self, row, **values):
        address = reverse(f"admin:catalogue_{row._meta.model_name}_change", args=[row.pk])
        form = self.client.get(address).context["adminform"].form
        shown = {field.name: field.value() for field in form if field.value() is not None}
        assert self.client.post(address, shown | values).status_code == 302

    def import_rows(self):
        self._run("import_cards", self.sheet(self.chance.choices(NAMES, k=3)))

    def import_a_rename(self):
        old, new = self._card().name, f"{self.chance.choice(NAMES)} {self.chance.randrange(99)}"
        self._run("import_cards", self.sheet([new]), "--rename", f"{old}={new}")

    def import_and_retire(self):
        self._run("import_cards", self.sheet(self.chance.sample(NAMES, 6)), "--retire-absent")

    def import_a_block(self):
        self._run("import_cards", self.sheet(["Yak"]), "--block", f"Core={self._card().name}")

    def import_bans(self):
        rows = "".join(f"standard,2020-01-01,{self._card().name},{n}\n" for n in range(2))
        self._run("import_banlist", f"format,from,card,max\n{rows}")

    def save_the_form(self):
        address = f"/games/kept/manage/cards/{self._card().pk}/"
        draft = self.client.get(address).context["draft"]
        fields = (field for form in (draft.form, *draft.printing_forms) for field in form)
        data = {f.html_name: f.value() for f in fields if f.value() not in (None, False)}
        changes = [{"f-cost": "7"}, {"f-name": "Aaa"}, {"f-notes": "Ok"}, {"retired": "on"}]
        self.client.post(address, data | self.chance.choice(changes) | {"version": draft.version})

    def merge(self):
        card, kept = self.chance.sample(self.pool.cards, 2)
        assert merge_cards(self.game, card.id, kept.id, version_of(card, kept))

    def _some_printings(self):
        ids = Printing.objects.filter(card__game=self.game).order_by("pk").values_list("pk")
        return [pk for (pk,) in ids if self.chance.random() < 0.6]

    def attach_art(self):
        with editing(self.game) as edit, changing_art(edit) as art:
            for pk in self._some_printings():
                slot = self.chance.choice(["art", "image"])
                art.attach([pk], slot, "a.png", f"{self.chance.randrange(9)}.png")

    def attach_art_and_reword(self):
        self.attach_art()
        Card.objects.filter(pk=self._card().pk).update(text="With art.")

    def frame_art_and_remove_some(self):
        for printing in Printing.objects.filter(card__game=self.game):
            printing.framing = {"art": printing.art, "x": 10, "y": 20, "zoom": 150}
            printing.save()
        assert self.pool
        with editing(self.game) as edit, changing_art(edit) as art:
            for pk in self._some_printings():
                art.detach(pk, "art")

    def rename_in_the_admin(self):
        tribes = [self._any(Tribe.objects.filter(game=self.game)).pk]
        self._post_admin(self._any(self.game.cards), name=self.chance.choice(NAMES), tribes=tribes)

    def rename_a_term_in_the_admin(self):
        term = self._any(self.chance.choice([Tribe, Edition]).objects.filter(game=self.game))
        self._post_admin(term, name=f"{term.name}s")

    def delete_a_card(self):
        self._any(self.game.cards.filter(card=None)).delete()

    def delete_printings(self):
        self._card().printings.all().delete()

    def move_a_printing(self):
        printing, card = self._printing(), self._card()
        if self.chance.random() < 0.5:
            Printing.objects.filter(pk=printing.pk).update(card=card)
        else:
            printing.card = card
            printing.save()

    def write_through_the_orm(self):
        Card.objects.bulk_create([Card(game=self.game, name=self.chance.choice(NAMES))])

    def link_from_the_term(self):
        self._any(Tribe.objects.filter(game=self.game)).card_set.add(self._card())

    def write_raw_sql(self):
        with changing(self.game), connection.cursor() as cursor:
            cursor.execute(
                "UPDATE catalogue_card SET text = 'Raw' WHERE id = %s", [self._card().pk]
            )

    def switch_privacy(self):
        game, words = self.game, ["private = true", "private = false"]
        old, new = words if words[0] in game.definition else words[::-1]
        game.definition = game.definition.replace(old, new)
        game.save()


CHANGES = [
    each
    for name, each in vars(Editor).items()
    if callable(each) and not name.startswith("_") and name != "sheet"
]
