"""Every test comes from one address, and faster than any person."""

UNTHROTTLED = {
    "CARDBASE_MAX_REQUESTS_PER_MINUTE": "1000000",
    "CARDBASE_MAX_COSTLY_REQUESTS_PER_MINUTE": "1000000",
    "CARDBASE_MAX_FACES_DRAWN_AHEAD": "0",  # An idle site would take the cores from other tests.
}
