import csv
import io
import zipfile
from dataclasses import replace

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile
from django.test import Client

import rules
from cardbase.catalogue.models import BanList, Game
from cardbase.catalogue.snapshots import snapshot_of
from decks.files.writing import FORMS, write_deck_file

URL = "/decks/organise/?game=nameless"


class Organiser:
    """Sends what the page's form sends."""

    def __init__(self, client):
        self.client, self.batch = client, ""

    def send(self, files=(), **fields):
        uploads = [
            SimpleUploadedFile(name, data.encode() if isinstance(data, str) else data)
            for name, data in dict(files).items()
        ]
        self.response = self.client.post(URL, {"batch": self.batch, "files": uploads, **fields})
        if self.response.context:
            self.batch, self.rows = self.response.context["batch"], self.response.context["rows"]
        return [(row.first.name, row.status) for row in self.rows]


@pytest.fixture
def organiser(client, db):
    return Organiser(client)


@pytest.fixture
def legal(db):
    snapshot = snapshot_of(Game.objects.get(slug="nameless"))
    deck = replace(snapshot.examples["clockwork-bastion"].deck, title="")
    return rules.write_decklist(snapshot.pool, deck).strip()


def zipped(files):
    data = io.BytesIO()
    with zipfile.ZipFile(data, "w") as archive:
        for name, text in files.items():
            archive.writestr(name, text)
    return data.getvalue()


def test_the_table_tells_the_verdicts_apart(organiser, legal):
    over = legal + "\n1 Vigil Angel"
    files = {"a": legal, "b": over, "c": over + "\n1 Nonesuch", "d": b"\x89PNG\0\0"}
    statuses = [status for _, status in organiser.send(files)]
    assert statuses == ["legal", "illegal", "unknown", "unreadable"]
    _, illegal, unknown, unreadable = organiser.rows
    assert unknown.faults == illegal.faults != []
    assert illegal.faults[0].startswith("Deck size: 41 cards")
    assert "text" in unreadable.faults[0]


def test_numbered_lists_keep_their_order(organiser, legal):
    rows = organiser.send({"all.zip": zipped(dict.fromkeys(["Seat 10", "seat 2"], legal))})
    assert [name for name, _ in rows] == ["seat 2", "Seat 10"]


def test_a_zip_is_read_as_people_make_it(organiser, legal):
    names = ["day/JosXX.txt", "day/late/IYigo.txt", "__MACOSX/day/._a.txt", "day/.DS_Store"]
    data = zipped(dict.fromkeys(names, legal))
    data = data.replace(b"JosXX", "José".encode()).replace(b"IYigo", "Iñigo".encode("cp437"))
    files = {"all.zip": data, "cut.zip": data[:200], "a.docx": zipped({"[Content_Types].xml": ""})}
    assert organiser.send(files) == [
        ("day/José.txt", "legal"),
        ("day/late/Iñigo.txt", "legal"),
        ("cut.zip", "unreadable"),
        ("a.docx", "unreadable"),
    ]


@pytest.mark.parametrize(
    "prefix",
    [
        "[2026-12-25] {}: ",
        "\u200e[25/12/26, 7:04:10\u202fPM] ~\u202f{}: ",
        "[19:04, 25/12/2026] \u202a{}\u202c: ",
        "25/12/26, 7:04\u00a0p.\u00a0m. - {}: ",
        "25.12.26, 19:04 - {}: ",
        "{}, [25.12.2026 19:04]\n",
        "{} — Today at 7:04 PM\n",
        "{} — 25/12/2026 19:04\n",
        "[12/25/2026 7:04 PM] {}\n",
    ],
)
def test_a_chat_is_split_by_sender(organiser, legal, prefix):
    said = [("A", "Lists by 8: thanks"), ("B", legal), ("A", "Vigil Angel"), ("+56 9 1", legal)]
    chat = "\r\n".join(prefix.format(name) + text for name, text in said)
    assert organiser.send(text=chat) == [("B", "legal"), ("+56 9 1", "legal")]
    assert "2 messages without a card line" in organiser.response.text
    assert "Lists by 8: thanks" in organiser.response.text


def test_a_dated_comment_does_not_make_a_list_a_chat(organiser, legal):
    assert organiser.send({"a": f"# Golems, [2026-12-25]\n{legal}"}) == [("a", "legal")]


def test_a_list_in_several_messages_is_joined_and_a_second_list_is_not(organiser, legal):
    lines = legal.splitlines()
    said = ["\n".join(lines[:9]), "wait", "\n".join(lines[9:]), legal]
    chat = "\n".join(f"[25/12/26, 19:04] A: {text}" for text in said)
    assert organiser.send({"chat.txt": chat}) == [("A", "legal"), ("A", "legal")]
    assert organiser.rows[0].notes == ["List 1 of 2 from A.", "Joined from 2 messages."]
    assert [status for _, status in organiser.send(split=1)] == ["illegal", "illegal", "legal"]
    assert organiser.send(join=1) == [("A", "legal"), ("A", "legal")]
    assert organiser.send(remove=0) == [("A", "legal")]


def test_one_correction_mends_every_list_and_can_be_taken_back(organiser, legal):
    spellings = {"a": "2 Vigil Angle", "b": "- vigil-anglé x1\n*1x VIGIL ANGLE*"}
    files = {name: legal.replace("2 Vigil Angel", line) for name, line in spellings.items()}
    organiser.send({**files, "c": legal})
    (name,) = organiser.response.context["names"]
    assert (name.suggestions[0], len(name.lists)) == ("Vigil Angel", 2)
    organiser.send(**{"mean:Vigil Angle": "Nonesuch"})
    assert "“Nonesuch” names no card" in organiser.response.text
    organiser.send(**{"pick:Vigil Angle": "Vigil Angel"})
    assert {(row.status, row.hash) for row in organiser.rows} == {("legal", organiser.rows[2].hash)}
    ((key, _, lists),) = organiser.response.context["corrections"]
    assert lists == 2
    assert [s for _, s in organiser.send(take_back=key)] == ["unknown", "unknown", "legal"]


def test_greetings_can_be_left_out_together(organiser, legal):
    organiser.send({"a": f"Hello, my list:\n{legal}", "b": f"{legal}\n🙂", "c": f"{legal}\n1 Zzz"})
    assert [s for _, s in organiser.send(leave_out_talk="")] == ["legal", "legal", "unknown"]


def test_the_date_changes_without_another_upload(organiser, legal):
    game = Game.objects.get(slug="nameless")
    banlist = BanList.objects.create(game=game, format="standard", since="2030-01-01")
    banlist.entries.create(name="Vigil Angel", max=0)
    assert organiser.send({"a": legal}, on="2029-12-31") == [("a", "legal")]
    assert organiser.send(on="2030-01-01") == [("a", "illegal")]
    assert len(organiser.send(on="soon", format="none")) == 1
    assert len(organiser.response.context["problems"]) == 2


def test_the_csv_opens_in_excel_and_runs_no_formula(organiser, legal):
    organiser.send({"=Íñigo.txt": legal + "\n=1+1"})
    organiser.send(download="", on="2026-12-25")
    assert organiser.response.content.startswith(b"\xef\xbb\xbf")
    (row,) = csv.DictReader(io.StringIO(organiser.response.content.decode("utf-8-sig")))
    assert (row["List"], row["Unknown lines"]) == ("'=Íñigo.txt", "'=1+1")
    assert (row["Verdict"], row["Deck hash"]) == ("Has unknown lines", organiser.rows[0].hash)


def test_500_lists_are_taken_and_one_more_is_refused(organiser, legal):
    files = {f"{number}.txt": "1 Vigil Angel" for number in range(500)}
    assert len(organiser.send(files)) == 500
    assert len(organiser.send(text=legal)) == 500
    assert "At most 500 lists" in organiser.response.text
    assert organiser.response.context["text"] == legal
    organiser.send({**files, "more.txt": legal})
    assert "At most 500 lists" in organiser.response.text


def test_too_much_text_is_refused_and_the_table_is_kept(organiser, legal, settings):
    settings.LIMITS = replace(settings.LIMITS, organiser_bytes=2 * len(legal))
    organiser.send({"a": legal})
    assert organiser.send({"b.zip": zipped({"b": legal, "c": legal})}) == [("a", "legal")]
    assert "bytes in all" in organiser.response.text


def test_a_private_game_is_closed_and_a_post_needs_its_token(client, db):
    assert Client(enforce_csrf_checks=True).post(URL, {"text": "x"}).status_code == 403
    assert "?game=nameless" in client.get("/decks/organise/").text
    Game.objects.filter(slug="nameless").update(private=True)
    assert "?game=nameless" not in client.get("/decks/organise/").text
    assert client.get(URL).status_code == client.post(URL, {"text": "x"}).status_code == 404


def chat_of(*said):
    return "\n".join(f"[25/12/26, 19:04] {name}: {text}" for name, text in said)


def test_a_list_in_any_form_gives_its_sender_a_row(organiser, legal, bundled):
    pool = bundled("nameless")
    deck = rules.read_decklist(pool, legal)
    forms = {form: write_deck_file(pool, deck, form).decode() for form in FORMS}
    forms["greeted"] = f"Here is mine:\n```json\n{forms['json']}```"
    forms["tabs"] = forms["csv"].replace(",", "\t")
    for shape in ("{1} ({0})", "x{0} {1}", "{1} {0}", "{0}.- {1}", "{0} {1}\tgood one"):
        forms[" ".join(shape.split())] = "\n".join(
            shape.format(e.count, e.card.name) for e in deck.entries
        )
    assert organiser.send(text=chat_of(*forms.items())) == [(name, "legal") for name in forms]
    organiser.batch = ""
    odd = {"A": "2 Vigil Angel, 3 Ipm, 1 Nonesuch", "B": "Aa x2\nBb x1\nCc x3", "C": '{"a": 1}'}
    statuses = [status for _, status in organiser.send(text=chat_of(*odd.items()))]
    assert statuses == ["unknown", "unknown", "unreadable"]


def test_a_name_beside_a_whole_list_is_left_out_in_plain_sight(organiser, legal):
    short = legal.replace("2 Vigil Angel", "1 Vigil Angel")
    said = [
        ("A", legal),
        ("A", "Vigil Angel"),
        ("A", "Vigil at 8"),
        ("B", short),
        ("B", "Vigil Angel"),
    ]
    said += [("C", "Vigil Angel"), ("C", legal), ("D", "<Media omitted>"), ("E", "Hi, name")]
    assert organiser.send(text=chat_of(*said)) == [(name, "legal") for name in "ABC"]
    assert organiser.rows[0].left_out == [
        "The message “Vigil Angel” (25/12/26, 19:04) was left out."
    ]
    assert "No list was found from: D, E." in organiser.response.text
    assert organiser.send(take=0)[0] == ("A", "illegal")
    assert organiser.send(take=2)[3] == ("D", "unknown")


@pytest.mark.parametrize(
    "badge", ["OP\n", "Role icon, Judge\n", "Judge\n", "\n", "[TAG], \nOP\n", ""]
)
def test_a_discord_header_on_several_lines_names_its_sender(organiser, legal, badge):
    chat = "".join(f"{name}\n{badge} — Today at 8:31 PM\n{legal} (edited)\n" for name in "AB")
    assert organiser.send(text=f"{chat}[8:32 PM]\nthanks") == [("A", "legal"), ("B", "legal")]


def test_what_an_exporter_adds_is_no_part_of_a_list(organiser, legal):
    rule = "=" * 62
    chat = (
        f"{rule}\nGuild: Club\nChannel: lists\n{rule}\n\n"
        f"[12/25/2026 7:04 PM] A (pinned)\n{legal}\n\n{{Reactions}}\n👍 (2)\n\n\n"
        "[12/25/2026 7:05 PM] C\n\n\n{Attachments}\nhttps://example.com/deck.txt\n\n"
        f"[12/25/2026 7:06 PM] B\n{legal}\n\n\n{rule}\nExported 3 message(s)\n{rule}\n"
    )
    assert organiser.send({"chat.txt": chat.replace("\n", "\r\n")}) == [
        ("A", "legal"),
        ("B", "legal"),
    ]
    assert [each.sender for each in organiser.response.context["chatter"]] == ["C"]


@pytest.mark.parametrize(
    ("limit", "text", "refusal"),
    [
        ("organiser_lines", "1 Imp\n" * 6, "at most 5 lines"),
        ("organiser_messages", "[1/2/26, 10:00:00] Ana: hello\n" * 6, "at most 5 messages"),
    ],
)
def test_too_much_to_read_is_refused_whole(organiser, settings, limit, text, refusal):
    settings.LIMITS = replace(settings.LIMITS, **{limit: 5})
    assert organiser.send({"short": "1 Imp", "long": text}) == []
    assert refusal in organiser.response.text


def test_a_batch_that_grows_past_its_lines_names_the_limit(organiser, settings, legal):
    most = len(legal.splitlines())
    settings.LIMITS = replace(settings.LIMITS, organiser_lines=most)
    organiser.send({"a": legal})
    assert organiser.send({"b": legal}) == [("a", "legal"), ("b", "unreadable")]
    assert f"at most {most} lines" in organiser.rows[1].faults[0]


def test_checking_stops_at_too_many_unknown_lines_until_they_are_removed(
    organiser, settings, legal
):
    settings.LIMITS = replace(settings.LIMITS, organiser_unknown_lines=2)
    rows = organiser.send({"a": legal, "junk": "1 Qa\n1 Qb\n1 Qc", "c": legal})
    assert [status for _, status in rows] == ["legal", "unreadable", "unreadable"]
    assert "more than 2 lines name no card" in organiser.rows[2].faults[0]
    assert organiser.send(remove=1) == [("a", "legal"), ("c", "legal")]
