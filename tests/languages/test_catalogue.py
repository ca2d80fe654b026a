"""The Spanish catalogue against the text that the source marks for translation."""

import re
import shutil

import polib
import pytest

from tests.browsers import need
from tests.sites import ROOT, Site

CATALOGUE = "cardbase/locale/es/LC_MESSAGES/django.po"
PLACEHOLDER = re.compile(r"%\(\w+\)[sd]|</?\w+")


def translations(entries):
    return {(e.msgctxt, e.msgid, e.msgid_plural): e.msgstr or e.msgstr_plural for e in entries}


@pytest.mark.slow
def test_every_marked_text_is_translated_and_none_is_left_over(tmp_path):
    need(shutil.which("xgettext"), "GNU gettext is not installed")
    for name in ("cardbase", "decks", "templates"):
        shutil.copytree(ROOT / name, tmp_path / name, ignore=shutil.ignore_patterns("__pycache__"))
    (tmp_path / CATALOGUE).unlink()
    shutil.copy(ROOT / "manage.py", tmp_path)
    site = Site(tmp_path / "data", PYTHONPATH=str(ROOT))
    site.entry[-1] = "manage.py"  # The copy, so that it writes the copy's catalogue.
    site.succeed("makemessages", "--locale", "es")
    marked = translations(polib.pofile(tmp_path / CATALOGUE))
    assert len(marked) > 1500
    assert set(marked) == set(translations(polib.pofile(ROOT / CATALOGUE).translated_entries()))


def test_the_compiled_catalogue_is_current():
    source = polib.pofile(ROOT / CATALOGUE)
    assert translations(polib.mofile((ROOT / CATALOGUE).with_suffix(".mo"))) == translations(source)


def test_a_translation_keeps_its_values_and_markup():
    def parts(*texts):
        return {part for text in texts for part in PLACEHOLDER.findall(text)}

    differing = [
        entry.msgid
        for entry in polib.pofile(ROOT / CATALOGUE)
        if parts(entry.msgid, entry.msgid_plural)
        != parts(entry.msgstr, *entry.msgstr_plural.values())
    ]
    assert differing == []
