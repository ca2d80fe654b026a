"""Figures as the rows of a Markdown table."""

from tests.benchmarks.timing import Figure

HEAD = "| What | Usual size | Target | | Ten times the size |\n|---|--:|--:|---|--:|"


def rows(name, usual, tenfold, finished):
    larger = {figure.what: figure for figure in tenfold}
    yield _row(f"**{name}**", "", "", "" if finished else "**failed**", "")
    for figure in usual:
        large = larger.get(figure.what)
        yield _row(figure.what, _amount(figure), *_judged(figure), _amount(large))
        if large and figure.growth_at_most:
            growth = Figure("", large.value / figure.value, "times", figure.growth_at_most)
            what = "The same at ten times the size, against the usual"
            yield _row(what, "", *_judged(growth), _amount(growth))


def comparison_head(commit):
    return f"| What | {commit} | Now | Times lower | Target | |\n|---|--:|--:|--:|--:|---|"


def comparison_rows(name, earlier, figures, finished):
    before = {figure.what: figure for figure in earlier}
    yield _row(f"**{name}**", "", "", "", "", "" if finished else "**failed**")
    for figure in figures:
        then, ratio = before.get(figure.what), None
        if then and figure.value and figure.unit in ("ms", "s", "MB"):
            ratio = Figure("", then.value / figure.value, "times", at_least=figure.times_lower)
        judged = _judged(ratio if ratio and figure.times_lower else figure)
        yield _row(figure.what, _amount(then), _amount(figure), _amount(ratio), *judged)


def _row(*cells):
    return f"| {' | '.join(cells)} |"


def _amount(figure):
    if figure is None:
        return ""
    number = f"{figure.value:,.0f}" if figure.value >= 100 else f"{figure.value:.3g}"
    return f"{number} {figure.unit}"


def _judged(figure):
    if figure.at_most is not None:
        target, met = f"≤ {figure.at_most:,g}", figure.value <= figure.at_most
    elif figure.at_least is not None:
        target, met = f"≥ {figure.at_least:,g}", figure.value >= figure.at_least
    else:
        return "", ""
    return f"{target} {figure.unit}", "met" if met else "**missed**"
