from django.test import Client

from tests.api import answer


def listed(client, **asked):
    return [deck.name for deck, *_ in client.get("/decks/", asked).context["decks"]]


def test_my_decks_are_found_by_tag_name_and_card(builder, client):
    other = client.post("/decks/new/myl/").url
    client.post(f"{builder.url}tags/", {"words": "Liga Ñu, , paper"})
    client.post(f"{other}tags/", {"words": "PAPER"})
    assert client.get("/decks/").context["known_tags"] == ["Liga Ñu", "paper"]
    assert len(listed(client, tag="paper")) == 2
    for asked in ({"tag": "liga ñu"}, {"q": "CLOCKWORK liga"}, {"q": "anthem singer"}):
        assert listed(client, **asked) == ["Clockwork Bastion"]
    assert answer(client.get("/api/v1/decks/?q=myths"))["count"] == 1
    assert client.post(f"{other}tags/", {"words": "x" * 41}).status_code == 422
    assert answer(client.get(f"/api/v1{other}labels/"))["tags"] == ["paper"]


def test_cards_are_grouped_by_their_labels_which_nobody_else_sees(builder, client):
    card = builder.id("Anthem Singer")
    client.post(f"{builder.url}cards/{card}/labels/", {"words": "healing,cheap"})
    client.cookies["deck_group"] = "my.labels"
    assert "cheap / healing" in builder.state()["panel"]
    builder.send({"op": "share", "visibility": "public"})
    assert Client().get(f"/api/v1{builder.url}labels/").status_code == 404
    body = {"cards": [{"card": card, "labels": []}]}
    assert (
        answer(client.patch(f"/api/v1{builder.url}labels/", body, "application/json"))["cards"]
        == []
    )


def test_ticked_decks_of_one_game_print_together(builder, client):
    urls = [builder.url, *(client.post(f"/decks/new/{slug}/").url for slug in ("nameless", "myl"))]
    ids = [url.split("/")[-2] for url in urls]
    dialog = client.get("/decks/chosen/", {"deck": ids[:2]}, follow=True)
    assert dialog.context["chosen_decks"] == ids[:2]
    assert "Tick decks of one game" in client.get("/decks/chosen/", {"deck": ids}, follow=True).text
