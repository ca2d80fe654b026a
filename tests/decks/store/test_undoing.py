from hypothesis import given, settings
from hypothesis import strategies as st

from cardbase.catalogue.models import Game
from decks.models import Deck
from decks.store import steps
from decks.store.changes import apply_change, create_deck, make_change
from decks.store.checking import check_stored

UNDO, REDO = {"op": "undo"}, {"op": "redo"}


def test_undo_and_redo_walk_the_edits_and_an_edit_ends_the_redo(builder):
    name = builder.pool.search("t:Spell c:Purple")[0].name
    counts = []
    for step in (1, 2, UNDO, UNDO, UNDO, REDO, 4, REDO, UNDO, UNDO, REDO, REDO, REDO):
        builder.add(name, step) if isinstance(step, int) else builder.send(step)
        counts.append(builder.copies(name))
    assert counts == [1, 3, 1, 0, 0, 1, 5, 5, 1, 0, 1, 5, 5]


def test_going_back_never_changes_who_sees_the_deck(db):
    deck = create_deck("visitor", Game.objects.get(slug="myl"), "First")
    apply_change(deck, [steps.Share(visibility="public")])
    apply_change(deck, [steps.Rename(name="Second")])
    apply_change(deck, [steps.Share(visibility="private")])
    for step in (steps.Undo(), steps.Restore(version=2)):
        after = apply_change(deck, [step])
        assert (after.name, after.visibility) == ("First", "private")


def test_an_unknown_line_is_mended_once_and_can_come_back(builder):
    name = builder.pool.search("t:Spell c:Purple")[0].name
    builder.send({"op": "keep_line", "line": 3, "text": "2 Ipm", "count": 2})
    for _tab in range(2):
        builder.send({"op": "mend_line", "line": 3, "card": builder.id(name)})
    assert (builder.copies(name), builder.state()["verdict"]["unknown"]) == (2, [])
    unknown = builder.send(UNDO).json()["verdict"]["unknown"]
    assert (builder.copies(name), [line["text"] for line in unknown]) == (0, ["2 Ipm"])


@settings(max_examples=12)
@given(st.data())
def test_any_version_can_be_restored(bundled, data):
    first, second = bundled("myl").cards[:2]
    cards, zones = (
        st.sampled_from([first.id, second.id]),
        st.sampled_from(["main", "side", "considering"]),
    )
    any_step = st.one_of(
        st.builds(steps.Add, card=cards, count=st.integers(-2, 3), zone=zones),
        st.builds(steps.SetCount, card=cards, count=st.integers(0, 3)),
        st.builds(steps.Move, card=cards, zone=zones, to=zones),
        st.just(steps.Reprint(card=first.id, zone="main", to=first.printings[0].id)),
        st.builds(steps.KeepLine, line=st.integers(1, 2), text=st.sampled_from("ab")),
        st.builds(steps.MendLine, line=st.integers(1, 2), card=cards),
        st.builds(steps.SetNotes, notes=st.sampled_from(["", "Notes"])),
        st.builds(steps.SetDate, on=st.none() | st.dates()),
        st.sampled_from([steps.Undo(), steps.Redo()]),
    )

    def state(deck):
        contents = check_stored(deck).contents
        lines = sorted(line.text for line in contents.unknown)
        return {*contents.entries, *contents.considering}, lines, deck.notes, deck.as_of

    deck = create_deck("visitor", Game.objects.get(slug="myl"), "Deck")
    states = {deck.version: state(deck)}
    for step in data.draw(st.lists(any_step, min_size=4, max_size=8)):
        deck = apply_change(deck, [step])
        states[deck.version] = state(deck)
    version = data.draw(st.sampled_from(list(states)))
    assert state(apply_change(deck, [steps.Restore(version=version)])) == states[version]


def test_a_change_that_changes_nothing_is_not_in_the_history(builder):
    builder.add("Pit Scrapper")
    builder.send(UNDO)
    for step in (
        {"op": "add", "card": builder.id("Pit Scrapper"), "count": -1},
        {"op": "rename", "name": "Clockwork Bastion"},
        {"op": "drop_line", "line": 1},
        UNDO,
    ):
        state = builder.send(step).json()
        assert (state["version"], state["can_redo"]) == (3, True)
    assert Deck.objects.get().changes.count() == 3


def test_a_fresh_copy_has_nothing_to_undo(builder):
    builder.send({"op": "notes", "notes": "Keep me"}, {"op": "date", "on": "2020-05-01"})
    builder.url = builder.client.post(f"/decks/public/{Deck.objects.get().public_id}/copy/").url
    assert not builder.state()["can_undo"]
    builder.send(UNDO)
    assert [(d.notes, str(d.as_of)) for d in Deck.objects.all()] == [("Keep me", "2020-05-01")] * 2


def test_going_back_past_a_deleted_card_says_so_and_does_the_rest(builder, admin_client):
    held, card = builder.copies("Vigil Angel"), builder.id("Pit Scrapper")
    builder.add("Pit Scrapper")
    builder.send(
        *({"op": "add", "card": c, "count": -1} for c in (card, builder.id("Vigil Angel")))
    )
    admin_client.post(f"/admin/catalogue/card/{card}/delete/", {"post": "yes"})
    client, message = builder.client, "has been deleted from the game"
    assert message in client.get(f"{builder.url}history/2/").text
    assert "has since been deleted" in client.get(f"{builder.url}history/").text
    outcome = make_change(Deck.objects.get(), [steps.Undo()])
    assert [notice.code for notice in outcome.notices] == ["deck_card_deleted"]
    assert builder.copies("Vigil Angel") == held
    assert not builder.send(UNDO).json()["can_undo"]
    assert message in client.post(f"{builder.url}history/2/restore/", follow=True).text


def test_an_undo_or_redo_that_names_a_stale_change_is_refused(builder):
    builder.add("Candle Acolyte", key="first")
    builder.add("Candle Acolyte", 2, key="second")
    stale = builder.send({**UNDO, "change": "first"})
    assert (stale.status_code, builder.copies("Candle Acolyte")) == (422, 3)
    assert "left out" in stale.json()["errors"][0]
    for _retry in range(2):
        state = builder.send({**UNDO, "change": "second"}, key="back").json()
        assert (state["undo"], state["redo"]) == (["first"], ["back"])
    assert builder.send({**REDO, "change": "second"}).status_code == 422
    builder.send({**REDO, "change": "back"})
    assert builder.copies("Candle Acolyte") == 3
