import pytest

GRID = "/games/harbour/manage/cards/grid/"


@pytest.fixture(autouse=True)
def _cards(sheet):
    text = 'Tug,Ship,"Purple, Red",2,"Pull.\nPush.",x\nAda,Pilot,Red,1,,\n'
    assert sheet(f"name,type,color,cost,text,foil\n{text}").status == 0


def sent(page, **changes):
    """What a browser sends from the page. A change is named as `Ada_cost`."""
    data = {"card": [row.card.id for row in page.context["rows"]]}
    for row in page.context["rows"]:
        for cell in row.cells:
            text = changes.get(f"{row.card.name}_{cell.field.name}", cell.text)
            data |= {f"saved-{cell.name}": cell.saved, cell.name: text.replace("\n", "\r\n")}
    return data


def test_several_cards_are_saved_at_once_and_a_double_click_changes_no_more(admin_client, cards):
    before = cards()["Tug"].values
    data = sent(admin_client.get(GRID), Ada_cost="4", Ada_color="purple, R", Tug_foil="")
    assert "Saved 2 cards" in admin_client.post(GRID, data, follow=True).text
    assert "nothing to change" in admin_client.post(GRID, data, follow=True).text
    assert (cards()["Ada"].get("cost"), set(cards()["Ada"].get("color"))) == (4, {"Red", "Purple"})
    assert cards()["Tug"].values == {k: v for k, v in before.items() if k != "foil"}


@pytest.mark.parametrize(
    ("changes", "told"),
    [
        ({"Ada_cost": "4", "Tug_cost": "lots"}, "lots"),
        ({"Ada_cost": "4", "Ada_name": "Same", "Tug_name": "Same"}, "already exists"),
    ],
)
def test_one_wrong_cell_saves_nothing(admin_client, cards, changes, told):
    page = admin_client.post(GRID, sent(admin_client.get(GRID), **changes))
    (error,) = [e for row in page.context["rows"] for cell in row.cells for e in cell.errors]
    assert (page.status_code, cards()["Ada"].get("cost")) == (400, 1)
    assert told in error


def test_another_editors_change_is_kept_or_shown(admin_client, cards):
    opened = admin_client.get(GRID)
    admin_client.post(GRID, sent(opened, Ada_cost="7", Ada_text="Theirs."))
    refused = admin_client.post(GRID, sent(opened, Ada_cost="9"))
    assert "Somebody has changed this to “7”" in refused.text
    admin_client.post(GRID, sent(refused))
    assert (cards()["Ada"].get("cost"), cards()["Ada"].get("text")) == (9, "Theirs.")
