from io import BytesIO
from pathlib import Path

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile
from PIL import Image

import cardbase.printing
from cardbase.accounts.models import User
from cardbase.catalogue.models import Game, Printing
from cardbase.catalogue.snapshots import snapshot_of
from cardbase.printing.layout import schema
from tests.printing.faces.test_scripts import open_type
from tests.workshop.conftest import keys_in

PAGE = "/games/harbour/manage/layout/"
FONT = (Path(cardbase.printing.__file__).parent / "fonts" / "SourceSerif4-It.ttf").read_bytes()
BOX = '\n[[box]]\nkind = "text"\nx = 5\ny = 4\nwidth = 20\nheight = 4\ntext = "{text}"\n'
SMALL = "format_version = 1\n" + BOX


@pytest.fixture(autouse=True)
def _editor(sheet, client):
    assert sheet(f"name,type,text\nAda,Pilot,Go.\nSkiff,Ship,{'Sail on. ' * 30}\n").status == 0
    saved().editors.add(editor := User.objects.create(username="editor"))
    client.force_login(editor)


def saved():
    return Game.objects.get(slug="harbour")


def paths():
    return list(saved().files.values_list("path", flat=True))


def face_key():
    snapshot = snapshot_of(saved())
    return snapshot.face_key(next(iter(snapshot.pool.cards)))


def post(client, **values):
    return client.post(PAGE, client.get(PAGE).context["draft"] | values)


def face(client, toml=SMALL, **values):
    return client.post(PAGE + "face/", {"toml": toml, **values}).json()


def picture(color="red"):
    Image.new("RGB", (750, 1050), color).save(out := BytesIO(), "PNG")
    return out.getvalue()


def upload(client, purpose, files, **more):
    files = [SimpleUploadedFile(*each) for each in files.items()]
    return post(client, step="upload", purpose=purpose, files=files, **more)


def test_the_default_written_out_draws_the_same_and_is_not_stored(client):
    revision, toml = saved().revision, client.get(PAGE).context["draft"]["toml"]
    assert face(client, toml)["image"] == face(client, "")["image"]
    assert post(client, step="save").status_code == 302
    assert (saved().layout, saved().revision) == ("", revision)


def test_saving_shows_at_once_and_the_default_comes_back(client):
    before = face_key()
    post(client, step="save", toml=SMALL.replace("\n", "\r\n"))
    assert saved().layout == SMALL
    assert face_key() != before
    default = post(client, step="default").context["draft"]
    assert saved().layout == SMALL
    client.post(PAGE, default | {"step": "save"})
    assert (saved().layout, face_key()) == ("", before)


def test_a_mistake_names_its_line_and_is_not_saved(client):
    toml = SMALL + BOX.replace("x = 5", 'x = "left"')
    answer = face(client, toml)
    assert 'data-line="13"' in answer["findings"]
    assert "image" not in answer
    refused = post(client, step="save", toml=toml)
    assert (refused.status_code, refused.context["draft"]["toml"]) == (400, toml)
    assert saved().layout == ""


def test_a_stale_save_shows_what_it_would_replace(client):
    stale = client.get(PAGE).context["draft"] | {"step": "save", "toml": SMALL + "# mine"}
    post(client, step="save", toml=SMALL + "# theirs")
    refused = client.post(PAGE, stale)
    assert refused.status_code == 409
    assert ("-", "# theirs") in refused.context["conflict"]
    assert saved().layout.endswith("# theirs")
    client.post(PAGE, refused.context["draft"] | {"step": "save"})
    assert saved().layout.endswith("# mine")


def test_the_sample_has_the_longest_text_until_another_is_chosen(client):
    assert client.get(PAGE).context["samples"][0][1] == "Longest text: Skiff"
    assert "Skiff" in face(client)["warnings"][0]
    assert face(client, query="t:pilot")["warnings"] == []
    assert face(client, query="nobody")["warnings"] == ["No card matches that search."]


def test_the_back_and_low_ink_are_drawn(client):
    choices = ({}, {"back": "on"}, {"low_ink": "on"})
    assert len({face(client, **each)["image"] for each in choices}) == 3


def test_only_the_samples_boxes_are_outlined(client):
    (box,) = face(client, SMALL + 'when = "t:pilot"\n' + BOX)["boxes"]
    assert (box["key"], box["line"], box["lines"]) == ("box.2", 12, [14, 15])


FRAME = (
    '[[box]]\nkind = "image"\nfile = "frames/My-Own.png"\nx = 0\ny = 0\nwidth = 63\nheight = 88\n'
)


def test_a_file_stays_while_it_is_used(client):
    files = [SimpleUploadedFile("My Own.PNG", picture())]
    answer = client.post(PAGE + "files/", {"purpose": "frames", "files": files}).json()
    path, toml = "art/frames/My-Own.png", SMALL + FRAME
    assert answer == {"added": [{"path": path, "hasWindow": False}], "files": [path]}
    assert face(client, toml, query="ada")["warnings"] == []
    assert post(client, remove=path, toml=toml + "[half").status_code == 400
    assert post(client, step="save", toml=toml).status_code == 302
    refused = client.post(PAGE + "files/", {"remove": path, "toml": SMALL})
    assert "The layout uses this file" in refused.json()["refused"][0]
    post(client, step="save", toml=SMALL)
    assert client.post(PAGE + "files/", {"remove": path}).json()["files"] == paths() == []


def test_replacing_a_frame_changes_the_faces(client):
    upload(client, "frames", {"My Own.png": picture()})
    post(client, step="save", toml=SMALL + FRAME)
    before = face_key()
    upload(client, "frames", {"My Own.png": picture("blue")})
    assert len(paths()) == 1
    assert face_key() != before


def test_the_panel_sets_every_key_of_a_layout(client):
    panel = client.get(PAGE).context["opening"]["panel"]
    assert keys_in(panel["box"]) == set(schema.BoxTable.model_fields)
    tables = (schema.LayoutTable, schema.BackTable, schema.LookTable, schema.FontTable)
    wanted = {key for table in tables for key in table.model_fields}
    assert wanted - keys_in(panel["sections"]) == {"format_version", "box", "width", "height"}


def test_a_cards_picture_is_neither_replaced_nor_removed(client):
    upload(client, "icons", {"a.png": picture()})
    assert Printing.objects.filter(card__game=saved()).update(art="icons/a.png")
    assert upload(client, "icons", {"a.png": picture("blue")}).status_code == 400
    assert post(client, remove="art/icons/a.png").status_code == 400
    assert paths() == ["art/icons/a.png"]


def test_one_bad_file_keeps_all_out(client):
    refused = upload(client, "icons", {"a.png": picture(), "b.png": b"no", "c.ttf": FONT[:900]})
    assert refused.status_code == 400
    assert "b.png" in refused.text
    assert "c.ttf" in refused.text
    assert paths() == []


def test_files_travel_with_the_game(client, command, tmp_path):
    upload(client, "fonts", {"own.ttf": FONT, "OFL.txt": b"A licence"})
    upload(client, "backs", {"back.png": picture()})
    assert command("export_game", "harbour", tmp_path / "out").status == 0
    saved().files.all().delete()
    assert command("load_game", tmp_path / "out").status == 0
    assert set(paths()) == {"art/backs/back.png", "fonts/OFL.txt", "fonts/own.ttf"}


def test_a_folder_with_a_broken_font_is_refused(command, folder):
    (folder / "fonts").mkdir()
    (folder / "fonts" / "own.ttf").write_bytes(FONT[:900])
    assert command("load_game", folder).status != 0
    assert paths() == []


@pytest.mark.parametrize(
    ("old", "new", "warning"),
    [
        ("x = 5", "x = 200", "box.1.x: This box lies outside the card"),
        ("y = 4", "y = -10", "box.1.y: This box lies outside the card"),
        ("x = 5", "x = 50", "box.1.x: This text runs over the edge"),
        ("x = 5", 'x = 5\nwhen = "tag:Rar"', "box.1.when: No list and no card has “Rar”"),
    ],
)
def test_a_box_that_cannot_show_is_a_warning(client, old, new, warning):
    toml = SMALL.format(text="{name}").replace(old, new)
    assert warning in face(client, toml)["findings"]
    assert post(client, toml=toml, step="save").status_code == 302
    assert warning in client.get(PAGE).text


@pytest.mark.parametrize("slug", ["harbour", "nameless", "myl", "race-battle", "mythalix"])
def test_the_default_and_the_bundled_layouts_have_no_warning(admin_client, slug):
    assert "No mistakes" in admin_client.get(f"/games/{slug}/manage/layout/").text


def test_the_page_lists_the_codes_that_the_cards_use(client, sheet):
    assert (
        sheet("name,text\nAda,{T}: add {T} [fight] [see below]\nSkiff,{T} {{Gold}}\n").status == 0
    )
    codes = client.get(PAGE).context["opening"]["panel"]["codes"]
    assert {each["name"]: each["cards"] for each in codes} == {"t": 2, "fight": 1, "gold": 1}


@pytest.mark.parametrize(("name", "flavor"), [("Discs.otf", None), ("Discs.woff2", "woff2")])
def test_an_opentype_or_woff_font_prints_by_its_own_name_and_after_an_export(
    client, command, tmp_path, name, flavor
):
    assert upload(client, "fonts", {name: open_type(flavor)}).status_code == 200
    layout = f'format_version = 1\nfonts.sans = "{name}"\n{BOX}'
    drawn = face(client, layout, query="Ada")
    assert (drawn["warnings"], paths()) == ([], [f"fonts/{name}"])
    assert command("export_game", "harbour", tmp_path / "out").status == 0
    (tmp_path / "out" / "fonts" / name).write_bytes(open_type(flavor))
    saved().files.all().delete()
    assert command("load_game", tmp_path / "out").status == 0
    assert face(client, layout, query="Ada") == drawn


def test_a_landscape_card_is_edited_lying_down_with_its_own_boxes(client):
    own = BOX.replace("x = 5", "x = 65") + "landscape = true\n"
    assert "never shows" in face(client, SMALL + own)["findings"]
    layout = f'landscape = "type:Ship"\n{SMALL}{own}'
    ship, pilot = (face(client, layout, query=name) for name in ("Skiff", "Ada"))
    assert (ship["size"], [each["key"] for each in ship["boxes"]]) == ([88, 63], ["box.2"])
    assert (pilot["size"], [each["key"] for each in pilot["boxes"]]) == ([63, 88], ["box.1"])
    assert "No mistakes" in ship["findings"]
