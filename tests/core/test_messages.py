"""Every problem code that the source reports has exactly one sentence, and no sentence is spare."""

import ast
from collections import Counter

from cardbase.core.problems import message_modules
from tests.sites import ROOT


def source_nodes():
    for name in ("cardbase", "decks", "rules"):
        for path in (ROOT / name).rglob("*.py"):
            yield from ast.walk(ast.parse(path.read_text(encoding="utf-8")))


def strings_in(node):
    """The strings that an expression may give, or that a table of codes holds."""
    match node:
        case ast.Constant(str(text)):
            yield text
        case ast.IfExp(_, one, other):
            yield from (*strings_in(one), *strings_in(other))
        case ast.Dict(_, values) | ast.BoolOp(_, values) | ast.Tuple(values):
            for value in values:
                yield from strings_in(value)
        case ast.Subscript(table):
            yield from strings_in(table)


def reported_codes():
    """Strings given for a parameter named `code` or `notice`, or kept in `code` or `..._CODES`."""
    nodes = list(source_nodes())
    places = {("Problem", 0)}
    for function in (node for node in nodes if isinstance(node, ast.FunctionDef)):
        given = (*function.args.posonlyargs, *function.args.args)
        names = [each.arg for each in given if each.arg != "self"]
        if "code" in names:
            places.add((function.name, names.index("code")))
    for node in nodes:
        match node:
            case ast.Call(ast.Name(name) | ast.Attribute(_, name), arguments):
                for place, argument in enumerate(arguments):
                    if (name, place) in places:
                        yield from strings_in(argument)
            case ast.keyword("notice", value):
                yield from filter(None, strings_in(value))
            case ast.Assign([ast.Name(name)], value) if name == "code" or name.endswith("_CODES"):
                yield from strings_in(value)


def test_every_problem_has_one_sentence():
    worded = Counter(code for module in message_modules() for code in module.MESSAGES)
    reported = set(reported_codes()) - {"invalid"}  # Django REST framework words its own.
    assert len(reported) > 50
    assert {code: worded[code] for code in reported | set(worded) if worded[code] != 1} == {}
    assert set(worded) - reported == set()
