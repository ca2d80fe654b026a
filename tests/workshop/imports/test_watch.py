import signal
import subprocess

import pytest

from cardbase.workshop.imports import watching


@pytest.fixture
def between_looks(monkeypatch):
    """Each step runs in place of one pause, and then the user presses Ctrl-C."""

    def script(*steps):
        waiting = list(steps)

        def pause(seconds):
            if not waiting:
                raise KeyboardInterrupt
            if step := waiting.pop(0):
                step()

        monkeypatch.setattr(watching, "sleep", pause)

    return script


def test_each_finished_save_is_imported_and_errors_end_nothing(
    sheet, cards, tmp_path, between_looks
):
    path, beside = tmp_path / "sheet.csv", tmp_path / "new.tmp"

    def replace():
        beside.write_text("name,cost\nGull,3\nTern,4\n")
        beside.replace(path)

    between_looks(
        *(None, lambda: path.write_text("name,cost\nGu")),
        *(lambda: path.write_text("name,cost\nGull,2\n"), None, None),
        *(lambda: path.write_text("name,cost\nGull,lots\n"), None),
        *(path.unlink, None, replace, None),
    )
    result = sheet("name,cost\nGull,1\n", "--watch")
    assert result.status == 0
    assert {name: card.get("cost") for name, card in cards().items()} == {"Gull": 3, "Tern": 4}
    assert result.out.count("Cards:") == 3
    assert "row 2, column “cost”" in result.err


def test_a_new_file_in_a_watched_folder_is_imported(sheet, command, cards, tmp_path, between_looks):
    sets = tmp_path / "sets"
    sets.mkdir()
    (sets / "one.csv").write_text("name\nGull\n")
    lock, second = sets / ".~lock.one.csv#", sets / "two.csv"
    between_looks(lock.touch, None, lambda: second.write_text("name\nTern\n"), None)
    assert command("import_cards", "harbour", sets, "--watch").out.count("Cards:") == 2
    assert set(cards()) == {"Gull", "Tern"}


def test_ctrl_c_stops_it_even_within_a_finaliser(sheet, between_looks):
    class Interrupted:
        def __del__(self):
            raise KeyboardInterrupt

    went_on = []
    between_looks(lambda: Interrupted() and None, lambda: went_on.append(True))
    assert (sheet("name\nGull\n", "--watch").status, went_on) == (0, [])


@pytest.mark.parametrize("source", ["-", "no-such-file.csv"])
def test_what_cannot_be_watched_is_refused(sheet, command, source):
    assert command("import_cards", "harbour", source, "--watch").status == 2


@pytest.mark.slow
def test_a_real_watch_imports_a_save_and_stops_on_ctrl_c(own_site, tmp_path):
    path = tmp_path / "cards.csv"
    path.write_text("name\nGull\n")
    with subprocess.Popen(
        [*own_site.entry, "import_cards", "nameless", path, "--watch", "--json"],
        env=own_site.env,
        stdout=subprocess.PIPE,
        stderr=subprocess.PIPE,
        encoding="utf-8",
        # A shell that starts the tests in the background has them ignore Ctrl-C.
        preexec_fn=lambda: signal.signal(signal.SIGINT, signal.SIG_DFL),
    ) as process:
        try:
            assert '"added": 1' in process.stdout.readline()
            path.write_text("name\nGull\nTern\nAuk\n")
            assert '"added": 2' in process.stdout.readline()
            process.send_signal(signal.SIGINT)
            assert "Traceback" not in process.communicate(timeout=30)[1]
            assert process.returncode == 0
        finally:
            process.kill()
