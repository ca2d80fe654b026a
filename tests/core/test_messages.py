import re
from collections import Counter

from cardbase.core.problems import message_modules
from tests.sites import ROOT

REPORTED = re.compile(r'(?:Problem|(?<!self\.)fail|\.problem)\(\s*"([a-z_]+)"')


def test_every_problem_has_one_sentence():
    worded = Counter(code for module in message_modules() for code in module.MESSAGES)
    sources = (
        path for name in ("cardbase", "decks", "rules") for path in (ROOT / name).rglob("*.py")
    )
    reported = {c for path in sources for c in REPORTED.findall(path.read_text(encoding="utf-8"))}
    assert len(reported) > 50
    assert {code: worded[code] for code in reported | set(worded) if worded[code] != 1} == {}
