"""The engine behaves alike on CPython, MicroPython and Pyodide."""

from functools import cache
from pathlib import Path

import pytest

from haven.engine.rules import VARIANTS
from tests.support.interpreters import INTERPRETERS, run_python

HERE = Path(__file__).parent


@cache
def output(interpreter):
    return run_python(interpreter, (HERE / "exercise.py").read_text()).splitlines()


@pytest.mark.parametrize("interpreter", INTERPRETERS)
def test_fault_a_number_gives_the_same_cards_everywhere_and_in_every_release(interpreter):
    """Links, saves and pools name deals by number, so no line of golden_deals.txt may change."""
    deals = [line for line in output(interpreter) if line.startswith("deal ")]
    assert deals == (HERE / "golden_deals.txt").read_text().splitlines()


@pytest.mark.parametrize("interpreter", ["micropython", "pyodide"])
def test_games_refusals_and_endings_match_cpython(interpreter):
    games = [line for line in output(interpreter) if line.startswith("game ")]
    assert [line.split()[-1] for line in games] == ["True"] * len(VARIANTS)
    assert output(interpreter) == output("cpython")


def test_an_error_in_a_snippet_fails_with_its_traceback():
    with pytest.raises(AssertionError, match="ImportError: no module named 'dataclasses'"):
        run_python("micropython", "import dataclasses")
