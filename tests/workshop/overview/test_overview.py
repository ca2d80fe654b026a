MANAGE = "/games/harbour/manage/"


def test_manage_opens_on_what_to_do_next(admin_client, sheet, command, folder):
    assert "no cards yet" in admin_client.get(MANAGE).text
    sheet(f"name,text\nAda,Go.\nTome,{'Read on and on. ' * 900}\n")
    toml = folder / "game.toml"
    toml.write_text(toml.read_text().partition("[formats")[0])
    command("load_game", folder)
    page = admin_client.get(MANAGE).text
    assert "2 cards have no art" in page
    assert "no deck rules yet" in page
    fit = admin_client.get(f"{MANAGE}fit/")
    assert [card["label"] for card in fit.context["named"]] == ["Tome"]
