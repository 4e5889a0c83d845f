"""The catalogue against the code that uses it."""

import ast
import json
import re
from pathlib import Path
from string import Formatter

from haven.engine.cards import parse_card
from haven.i18n.catalogue import say
from haven.site.page_code import PAGE_PACKAGES
from tests.support.interpreters import run_micropython

PACKAGE = Path(__file__).resolve().parents[2] / "py" / "haven"
PAIRS = json.loads((PACKAGE / "i18n/en.json").read_text("utf-8"), object_pairs_hook=list)
CATALOGUE = {key: entry if isinstance(entry, str) else dict(entry) for key, entry in PAIRS}
SECTIONS = {key.partition(".")[0] for key in CATALOGUE}


def nodes(layers=PAGE_PACKAGES):
    for layer in layers:
        for path in (PACKAGE / layer).rglob("*.py"):
            yield from ast.walk(ast.parse(path.read_text("utf-8")))


def literals(layers=PAGE_PACKAGES):
    """The strings in the code, docstrings aside."""
    found = list(nodes(layers))
    said = {node.value for node in found if isinstance(node, ast.Expr)}
    constants = [node for node in found if isinstance(node, ast.Constant) and node not in said]
    return {node.value for node in constants if isinstance(node.value, str)}


def key_literals():
    """Whole keys, and the beginnings of keys that are completed by a code."""
    matches = [
        re.fullmatch(r"([a-z]+)\.\w*", text)
        for text in literals((*PAGE_PACKAGES, "solver/review", "cli"))
    ]
    return {match[0] for match in matches if match and match[1] in SECTIONS}


def forms(key):
    entry = CATALOGUE[key]
    return [entry] if isinstance(entry, str) else list(entry.values())


def parameters(key):
    names = {name for form in forms(key) for _, name, _, _ in Formatter().parse(form)} - {None}
    return names if isinstance(CATALOGUE[key], str) else names | {"count"}


def sample(key, count=2):
    return {name: parse_card("7H") if name.endswith("card") else count for name in parameters(key)}


def test_every_key_in_the_code_is_in_the_catalogue_and_the_other_way_round():
    used = key_literals()
    beginnings = tuple(key for key in used if key.endswith((".", "_")))
    assert used - set(beginnings) - set(CATALOGUE) == set()
    assert {key for key in CATALOGUE if key not in used and not key.startswith(beginnings)} == set()


def test_a_call_that_names_its_key_gives_every_parameter():
    calls = [
        (node.args[0].value, {keyword.arg for keyword in node.keywords})
        for node in nodes()
        if isinstance(node, ast.Call)
        and node.args
        and getattr(node.args[0], "value", None) in CATALOGUE
        and ast.unparse(node.func).endswith(("say", "status", "tell", "Refusal", "Error"))
        and all(keyword.arg for keyword in node.keywords)
    ]
    assert len(calls) > 100
    assert [key for key, given in calls if parameters(key) - given] == []


def test_parameters_have_names_and_plurals_have_both_forms():
    assert [key for key in CATALOGUE if not all(map(str.isidentifier, parameters(key)))] == []
    plurals = [set(entry) for entry in CATALOGUE.values() if not isinstance(entry, str)]
    assert plurals == [{"one", "other"}] * len(plurals)


def test_no_key_stands_twice():
    assert len(PAIRS) == len(CATALOGUE)


def test_no_sentence_stands_in_the_code():
    sentence = re.compile(r"^[A-Z][a-z]* [a-z]+")
    assert [
        text for text in literals(("coach", "app", "features", "browser")) if sentence.match(text)
    ] == []


def test_micropython_says_the_same():
    cases = [(key, sample(key, count)) for key in CATALOGUE for count in (1, 1200)]
    code = "import json\nfrom haven.i18n.catalogue import say\n"
    code += f"for k, a in json.loads({json.dumps(cases)!r}): print(say(k, **a))"
    assert run_micropython(code).splitlines() == [say(key, **given) for key, given in cases]
