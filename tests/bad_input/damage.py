"""Awkward values, ways to damage sound input with them, and what a parser may do in return."""

import copy
import io
import re
import zipfile
from contextlib import contextmanager
from datetime import date

from hypothesis import strategies as st

from cardbase.core.problems import describe_problem
from rules import InputError

NUMBERS = [
    *("0", "-1", "1.5", "1,5", "²", "٣", "½", "nan", "inf", "-inf", "1e999", "1e-999", "1_0"),
    *(str(2**31), str(2**63), "9" * 400, "9" * 5000, "0." + "0" * 400 + "1"),
]
DATES = ["2026-02-30", "0000-01-01", "0001-01-01", "9999-12-31", "2026-W01"]
TEXTS = [
    *("", " ", "\0", "a\0b", "\x1b", "\x0c", "\x85", "\r", "\n", "\t", "\u2028", "\u200b"),
    *("\ufeff", "\uffff", "\u0301", "İ", "ß", "ﬃ", "😀", "도깨비", "x" * 300, "x" * 600),
    *("\u0958" * 150, "%s", "%(name)s", "{0}", "{", "../..", "\\", "(" * 600, "[" * 600),
]
AWKWARD = [*NUMBERS, *DATES, *TEXTS]
SURROGATE = "\ud800"
_SYNTAX = [*"\"'`,;:|/=<>()[]{}#@*+-.&!", "\\u0000", "\\ud800", "&#0;", "null", "true", "[]", "{}"]
_OTHER_VALUES = [None, True, 0, -1, 1, 1000, 2**31, 2**63, 10**400, 0.1, 1e308, [], {}, [[]], [{}]]
_NOT_FINITE = [float("nan"), float("inf")]
_WORDS = re.compile(r"\w+|.", re.DOTALL)

# Hypothesis favours small numbers, which would put most damage at the start.
_randoms = st.randoms(use_true_random=True)


@contextmanager
def result_or_refusal():
    try:
        yield
    except InputError as error:
        problems = error.problems
    else:
        return
    assert problems
    assert all(describe_problem(problem).encode() for problem in problems)


@st.composite
def damaged_text(draw, *samples):
    """A sample with some words dropped, moved or replaced. Now and then, any text at all."""
    random = draw(_randoms)
    if random.random() < 0.1:
        return draw(st.text())
    words = _WORDS.findall(random.choice(samples))
    for _ in range(random.choice([1, 1, 2, 4])):
        at = random.randrange(len(words) + 1)
        new = random.choice(random.choice([NUMBERS, AWKWARD, _SYNTAX, words or [""], [""]]))
        words[at : at + random.choice([0, 1, 1, 3])] = [new]
    return "".join(words)


@st.composite
def damaged_bytes(draw, *samples):
    random = draw(_randoms)
    if random.random() < 0.1:
        return draw(st.binary())
    data = bytearray(random.choice(samples))
    for _ in range(random.choice([1, 2, 8])):
        at = random.randrange(len(data))
        data[at] = random.choice([0, 255, random.randrange(256)])
    return bytes(data[: random.randrange(len(data))] if random.random() < 0.1 else data)


def damaged_file(*samples):
    encodings = st.sampled_from(["utf-8", "utf-8", "utf-8", "utf-16", "cp1252"])
    texts = st.builds(str.encode, damaged_text(*samples), encodings, st.just("replace"))
    return st.one_of(texts, texts, texts, damaged_bytes(*map(str.encode, samples)))


@st.composite
def damaged_tables(draw, *samples):
    """Tables that are still sound TOML, with a key or a value that is not what it should be."""
    random = draw(_randoms)
    tables = copy.deepcopy(random.choice(samples))
    for _ in range(random.choice([1, 1, 2])):
        holder, key = random.choice(list(places_in(tables)))
        old, chance = holder[key], random.random()
        if chance < 0.1:
            del holder[key]
        elif chance < 0.25 and isinstance(holder, dict):
            holder[random.choice([*AWKWARD, "name", "main", "id"])] = holder.pop(key)
        elif chance < 0.55 and isinstance(old, str):
            holder[key] = draw(damaged_text(old))
        else:
            others = [*_OTHER_VALUES[1:], *_NOT_FINITE, date(2026, 1, 1)]
            holder[key] = copy.deepcopy(random.choice(random.choice([AWKWARD, others])))
    return tables


def json_values():
    return [*AWKWARD, SURROGATE, *copy.deepcopy(_OTHER_VALUES), *_NOT_FINITE, {SURROGATE: 1}]


def places_in(holder):
    for key in list(holder) if isinstance(holder, dict) else range(len(holder)):
        yield holder, key
        if isinstance(holder[key], dict | list):
            yield from places_in(holder[key])


def zipped(members):
    out = io.BytesIO()
    with zipfile.ZipFile(out, "w", zipfile.ZIP_DEFLATED) as archive:
        for name, data in members.items():
            archive.writestr(zipfile.ZipInfo(name), data, zipfile.ZIP_DEFLATED)
    return out.getvalue()


def unzipped(data):
    with zipfile.ZipFile(io.BytesIO(data)) as archive:
        return {name: archive.read(name) for name in archive.namelist()}


def damaged_zip(members, *names):
    """Either its bytes are damaged, or the text of one of the named members is."""

    def with_damaged(name):
        return damaged_text(members[name].decode()).map(lambda t: zipped(members | {name: t}))

    return damaged_bytes(zipped(members)) | st.sampled_from(names).flatmap(with_damaged)
