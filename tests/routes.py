"""Every route of the site, from the URLconf."""

import re

from django.urls import URLResolver, get_resolver

_PARAMETER = re.compile(r"<(?:\w+:)?(\w+)>")


def routes(patterns=None, prefix=""):
    for each in get_resolver().url_patterns if patterns is None else patterns:
        route = prefix + str(each.pattern)
        if route == "admin/":
            continue  # Its routes hold regular expressions, and test_admin.py walks them.
        if isinstance(each, URLResolver):
            yield from routes(each.url_patterns, route)
        else:
            yield "/" + route


def parameters(route):
    return set(_PARAMETER.findall(route))


def fill(route, values):
    assert not set(route) & set("^$()[]\\"), f"{route} is a regular expression: use path()"
    missing = parameters(route) - set(values)
    assert not missing, f"{route} needs a value for {missing}: add one to the walk's scenes"
    return _PARAMETER.sub(lambda found: str(values[found[1]]), route)
