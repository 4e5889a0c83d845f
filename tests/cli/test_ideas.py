import re

import pytest

from haven.engine.rules import VARIANTS
from haven.ideas.games import ideas_of
from tests.support.command_line import haven


@pytest.mark.parametrize("rules", VARIANTS, ids=lambda rules: rules.id)
def test_json_gives_each_idea_in_order(rules):
    run = haven("ideas", rules.id, "--json")
    assert (run.status, run.err) == (0, "")
    assert [it["id"] for it in run.records] == [idea.id for idea in ideas_of(rules)]
    for record in run.records:
        assert list(record) == ["id", "name", "rule"]
        assert re.fullmatch("[a-z]+(-[a-z]+)*", record["id"])
        assert not record["name"].endswith(".")
        assert record["rule"].endswith(".")


def test_text_gives_the_name_and_then_the_rule():
    run = haven("ideas", "Easthaven")
    assert run.status == 0
    assert re.search(r"^Turn before you deal \(turn-before-dealing\)\n  \w", run.out, re.MULTILINE)


def test_an_unknown_game_is_refused():
    run = haven("ideas", "whist")
    assert (run.status, run.out) == (2, "")
    assert "no game called 'whist'" in run.err
