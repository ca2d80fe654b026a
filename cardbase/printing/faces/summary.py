"""Sums up the problems that a whole print shares."""

from collections.abc import Iterable

from rules import Problem


def summarised(problems: Iterable[Problem]) -> list[Problem]:
    """Turn the missing pictures of several cards into one problem."""
    found = list(problems)
    missing = [problem for problem in found if problem.code == "art_missing"]
    count = len({(problem.values["name"], problem.values["file"]) for problem in missing})
    if count < 2:
        return found
    addresses = [
        each for each in missing if str(each.values["file"]).startswith(("http:", "https:"))
    ]
    first = (addresses or missing)[0].values
    values = {"count": count, "card": first["name"], "file": first["file"]}
    summary = Problem("pictures_not_fetched" if addresses else "pictures_missing", values)
    return [summary, *(problem for problem in found if problem.code != "art_missing")]
