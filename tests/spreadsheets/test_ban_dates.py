"""The dates of a ban list, as people write them."""

from datetime import date

import pytest

from cardbase.core.limits import SiteLimits
from cardbase.core.problems import describe_problem
from cardbase.spreadsheets.banlists import read_banlists
from cardbase.spreadsheets.reading.tables import Source
from rules import InputError
from tests.rules.tidefall import card, pool


def read(day, most="1"):
    sheet = f'format,from,card,max\nstandard,"{day}",Imp,{most}\n'
    return read_banlists(pool([card("Imp")]), Source("bans.csv", sheet.encode()), SiteLimits())[0]


@pytest.mark.parametrize(
    "day",
    [
        *("2026-03-04", "2026/3/4", "2026-03-04 00:00:00", "20260304", "２０２６－０３－０４"),
        *("4 Mar 2026", "March 4th, 2026", "4-Mar-26", "4 de marzo de 2026", "4. März 2026"),
        *("2026年3月4日", "2026. 3. 4.", "2026년 3월 4일"),
    ],
)
def test_a_date_that_leaves_no_doubt_is_read(day):
    (banlist,) = read(day, most="１")
    assert banlist.since == date(2026, 3, 4)


@pytest.mark.parametrize("day", ["25/03/2026", "3/25/2026", "25.3.2026"])
def test_a_day_past_the_twelfth_tells_the_order(day):
    assert read(day)[0].since == date(2026, 3, 25)


@pytest.mark.parametrize(
    ("day", "message"),
    [
        ("04/03/2026", "row 2, column “from”: “04/03/2026” may be any of 2026-03-04, 2026-04-03"),
        ("25/03/26", "may be any of 2025-03-26, 2026-03-25"),
        *((day, "is not a date") for day in ("31 Feb 2026", "Mar 2026", "4 jui 2026", "soon")),
    ],
)
def test_any_other_is_refused(day, message):
    with pytest.raises(InputError) as error:
        read(day)
    assert message in describe_problem(error.value.problems[0])
