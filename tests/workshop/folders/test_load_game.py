import shutil

from PIL import Image

from cardbase.catalogue.models import Game
from cardbase.catalogue.snapshots import snapshot_of
from cardbase.workshop.folders.bundled import GAMES_FOLDER, install_bundled_games


def test_installed_games_cost_one_query(db, django_assert_num_queries):
    with django_assert_num_queries(1):
        install_bundled_games()
    assert Game.objects.first().slug == "nameless"


def test_loading_a_folder_again_changes_nothing(command):
    for game in Game.objects.all():
        assert "already up to date" in command("load_game", GAMES_FOLDER / game.slug).out
        assert Game.objects.get(pk=game.pk).revision == game.revision


def test_a_zip_brings_art_and_takes_names_exactly(command, folder, cards, settings, tmp_path):
    settings.MEDIA_ROOT = tmp_path / "media"
    (folder / "cards.csv").write_text("name,art\nAño,a.png\nAno,\n", "utf-8")
    (folder / "art").mkdir()
    Image.new("RGB", (4, 4)).save(folder / "art" / "a.png")
    archive = shutil.make_archive(tmp_path / "game", "zip", tmp_path, "harbour")
    assert command("load_game", archive).status == 0
    snapshot = snapshot_of(Game.objects.get(slug="harbour"))
    assert set(cards()) == {"Año", "Ano"}
    assert snapshot.read_file("a.png") == (folder / "art" / "a.png").read_bytes()
    assert [field.name for field in snapshot.game.own_fields] == ["cost", "tag", "foil"]


def test_mistakes_in_every_file_are_named_and_nothing_is_loaded(command, folder):
    (folder / "cards.csv").write_text("name,cost\nImp,abc\n", "utf-8")
    (folder / "banlists.csv").write_text("format,from,card,max\nx,2026-01-01,,\n", "utf-8")
    (folder / "rules.md").write_bytes(b"\0\1")
    result = command("load_game", folder)
    assert result.status == 2
    assert all(name in result.err for name in ("cards.csv", "banlists.csv", "rules.md"))
    assert not Game.objects.filter(slug="harbour").exists()


def test_cards_keep_terms_that_are_dropped_or_renamed(sheet, command, folder, cards, bundled):
    sheet("name,type,color\nImp,Ship,Red\n")
    path = folder / "game.toml"
    text = path.read_text("utf-8").replace('"Pilot", "Ship"', '"Crew"')
    path.write_text(text.replace('"Red", aliases = ["R"]', '"Ruby", aliases = ["Red"]'), "utf-8")
    assert "Updated" in command("load_game", folder).out
    assert cards()["Imp"].values == {"type": ("Ship",), "color": ("Ruby",)}
    types = bundled("harbour").game.terms["type"]
    assert [(term.name, term.declared) for term in types] == [("Crew", True), ("Ship", False)]


def test_a_null_character_is_refused_at_its_key(command, folder):
    path = folder / "game.toml"
    path.write_text(path.read_text().replace('"Purple"', r'"Pur\u0000ple"'))
    refusal = command("load_game", folder).err
    assert ("colors[2]" in refusal, "null character" in refusal) == (True, True)
