import json

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile

from cardbase.catalogue.models import BanList

LISTS = "/games/harbour/manage/ban-lists/"
NEW = LISTS + "new/standard/"


@pytest.fixture(autouse=True)
def first(sheet):
    sheet("name\nSkiff\nDragón\n7 Seas\nGalleon\n")
    rows = "format,from,card,max\nstandard,2020-01-01,Skiff,0\nstandard,2020-01-01,Galeon,1\n"
    assert sheet(rows, using="import_banlist").status == 0
    return BanList.objects.get(game__slug="harbour")


@pytest.fixture
def press(admin_client):
    """Send a page's form back, with these values."""

    def send(page, **values):
        names = ("since", "copied", "entries", "base", "reviewed")
        kept = {name: page.context[name] for name in names}
        return admin_client.post(page.request["PATH_INFO"], kept | values)

    return send


def entries(page):
    return json.loads(page.context["entries"])


def test_a_new_list_starts_as_the_last_and_changes_by_folded_name(admin_client, press, bundled):
    page = admin_client.get(NEW)
    assert entries(page) == {"Galeon": 1, "Skiff": 0}
    assert b'value="Galeon&#9;Galleon"' in page.content
    page = press(page, mend="Galeon\tGalleon", name="DRAGON", max=1)
    page = press(press(page, name="dragon", max=2), remove="skiff")
    page = press(page, **{"max-1": 3}, since="2021-01-01", step="review")
    changes = {ban.name: ban.limit for ban in page.context["changes"]}
    assert changes == {"Dragón": 2, "Galeon": None, "Galleon": 3, "Skiff": None}
    assert len(bundled("harbour").banlists) == 1
    assert press(page, step="apply").status_code == 302
    saved = [each.limits for each in bundled("harbour").banlists]
    assert saved == [{"Skiff": 0, "Galeon": 1}, {"Dragón": 2, "Galleon": 3}]


@pytest.mark.parametrize("encoding", [None, "utf-8-sig", "utf-16", "cp1252"])
@pytest.mark.parametrize(
    "text",
    [
        "7 seas\r\n\r\n1 Dragón\r\n",
        "7 Seas\t0\ndragón, 1\n2x Dragón",
        "Bans\nCard;Max\n7 Seas;\nDragón;1\n",
        "format,from,card,max\nstandard,2019-01-01,7 Seas,0\nstandard,2019-01-01,Dragón,1",
    ],
)
def test_a_list_is_pasted_or_uploaded(admin_client, press, text, encoding):
    upload = encoding and SimpleUploadedFile("bans.csv", text.encode(encoding))
    given = {"upload": upload} if upload else {"pasted": text}
    assert entries(press(admin_client.get(NEW), replace="on", **given)) == {
        "7 Seas": 0,
        "Dragón": 1,
    }


@pytest.mark.parametrize(
    "values",
    [{"pasted": "card,max\nSkiff,few"}, {"since": "2020-01-01"}, {"since": "x"}, {"max-0": -1}],
)
def test_bad_input_keeps_the_draft_and_saves_nothing(admin_client, press, values):
    page = press(admin_client.get(NEW), step="apply", **values)
    assert (page.status_code, entries(page)) == (400, {"Galeon": 1, "Skiff": 0})
    assert BanList.objects.filter(game__slug="harbour").count() == 1


def test_a_list_moves_to_another_day_but_not_over_an_unseen_change(admin_client, press, first):
    page = press(admin_client.get(f"{LISTS}{first.pk}/"), since="2020-02-02", step="review")
    first.entries.create(name="Dragón")
    page = press(page, step="apply")
    assert (page.status_code, first.entries.count()) == (409, 3)
    assert press(page, step="apply").status_code == 302
    first.refresh_from_db()
    assert (str(first.since), first.entries.count()) == ("2020-02-02", 2)


def test_a_list_is_deleted_after_a_review(admin_client, first, bundled):
    address = f"{LISTS}{first.pk}/delete/"
    page = admin_client.get(address)
    assert b"No longer restricted" in page.content
    assert admin_client.post(address).status_code == 409
    admin_client.post(address, {"reviewed": page.context["reviewed"]})
    assert bundled("harbour").banlists == ()


def test_a_new_list_copies_the_one_of_its_day_and_warns_of_a_later(admin_client, press, sheet):
    rows = "format,from,card,max\nstandard,2999-01-01,Dragón,0\nstandard,2999-01-01,Skiff,0\n"
    sheet(rows, using="import_banlist")
    page = admin_client.get(NEW)
    assert entries(page) == {"Galeon": 1, "Skiff": 0}
    page = press(press(page, remove="Skiff"), name="7 Seas", step="review")
    assert "replaces this one on Jan. 1, 2999" in page.text
    assert "in that list too: 7 Seas, Skiff." in page.text
    page = press(page, since="3000-01-01", step="review")
    assert entries(page) == {"Dragón": 0, "7 Seas": 0}
    assert "A later list" not in page.text
    assert entries(press(page, since="2019-01-01")) == {"7 Seas": 0}
