import pytest
from hypothesis import example, given
from hypothesis import strategies as st

from cardbase.core.files.decoding import decode
from rules import InputError


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-32"])
def test_unicode_is_read_without_a_notice(encoding):
    assert decode("Dragón\r\n리더".encode(encoding)) == ("Dragón\n리더", [])


def test_a_guess_is_reported_and_can_be_overridden():
    text, notices = decode("Dragón’s".encode("cp1252"))
    assert (text, [notice.code for notice in notices]) == ("Dragón’s", ["guessed_encoding"])
    assert decode("리더".encode("cp949"), "cp949") == ("리더", [])


@pytest.mark.parametrize("data", [b"PK\3\4\0\0", b"\xff\xfea", b"%PDF-1.4"])
def test_what_is_not_text_is_refused(data):
    with pytest.raises(InputError):
        decode(data)


@given(st.text(st.characters(codec="utf-8", min_codepoint=0x20), min_size=1))
@example("−2: Draw a card.")
def test_sound_utf8_is_never_taken_for_another_encoding(text):
    assert decode(f"a{text}".encode()) == (f"a{text}", [])
