"""Whatever the rules, the solver either refuses them or is right."""

import itertools
import json
import random

import pytest

from haven.engine.deal import deal
from haven.engine.moves import replay
from haven.engine.position import Position
from haven.engine.records import position_from_json, position_to_json
from haven.engine.rules import (
    ALTERNATE,
    ANY_FACE_UP,
    ANY_SUIT,
    BY_CARD,
    BY_CARD_AND_BACK,
    CELLS,
    EASTHAVEN,
    KLONDIKE,
    NO_STOCK,
    ONE_CARD,
    ROWS,
    RUN,
    SAME_SUIT,
    SPIDER,
    SUIT_RUN,
    VARIANTS,
    WASTE,
    WHOLE_RUNS,
    Rules,
    find_rules,
)
from haven.solver import cells, easthaven, klondike
from haven.solver.service import Service
from haven.solver.solve import Solver, search_for, solve
from haven.solver.support import LABELS, READINGS, UnsupportedRulesError
from tests.solver.endgames import can_win, judged_endgames, spread
from tests.solver.new_game import changed, listed
from tests.support.command_line import haven, record, record_file
from tests.support.positions import position

BUILDS = (ALTERNATE, SAME_SUIT, ANY_SUIT)
# What `Rules` is given. `width` is the number of columns, and `left` the cards left over.
GIVEN = {
    "width": (1, 2, 3, 4, 10, 11),
    "left": (0, 24),
    "build": BUILDS,
    "face_up": (False, True),
    "kings_only": (False, True),
    "cells": (0, 1, 2, 8, 9),
    "filled_cells": (0, 1, 3),
    "run_shortcut": (False, True),
    "draw": (0, 1, 2, 3, 5),
    "suits": ("S", "SS", "DH", "CHS", "CDHS", "SHDC"),
    "decks": (1, 2),
    "shown": (1, 3),
    "lifts": (ONE_CARD, RUN, SUIT_RUN, ANY_FACE_UP),
    "home": (BY_CARD, BY_CARD_AND_BACK, WHOLE_RUNS),
    "stock": (NO_STOCK, ROWS, WASTE),
    "passes": (0, 1, 2, 3),
}
# Narrow tables, where a few cards make a close game.
USUAL = {
    CELLS: {"width": 3, "left": 0, "build": ALTERNATE, "face_up": True, "cells": 1},
    KLONDIKE: {"width": 3, "left": 24, "build": ALTERNATE, "kings_only": True, "draw": 1},
    EASTHAVEN: {"width": 3, "left": 24, "build": ALTERNATE},
    SPIDER: {"width": 4, "left": 24, "build": ANY_SUIT, "suits": "HS"},
}


def rules_with(family, changes):
    given = USUAL[family] | changes
    cards = 52 * given.get("decks", 2 if family == SPIDER else 1)
    dealt = cards - given.pop("left") - given.get("filled_cells", 0)
    columns = spread(dealt, given.pop("width"))
    return Rules("varied", "Varied", family=family, columns=columns, **given)


def variations(family, rng, mixtures):
    """Each value of each field alone, and then random changes to four fields at once."""
    for field, values in GIVEN.items():
        yield from ({field: value} for value in values)
    for _ in range(mixtures):
        yield {field: rng.choice(GIVEN[field]) for field in rng.sample(sorted(GIVEN), 4)}


def is_refused(rules):
    try:
        Solver(Position(rules, (), (), (), (), (), ()))
    except UnsupportedRulesError:
        return True
    return False


def test_every_field_of_the_rules_is_varied():
    assert set(vars(VARIANTS[0])) - LABELS - READINGS - {"columns"} == {*GIVEN} - {"width", "left"}


@pytest.mark.parametrize("family", USUAL)
def test_varied_rules_are_refused_or_agree_with_a_plain_search(family, monkeypatch):
    for module in (cells, easthaven, klondike):
        monkeypatch.setattr(module, "_PLAIN_STATES", -1)
    monkeypatch.setattr(klondike, "_QUICK_STATES", 2)
    rng = random.Random(family)
    varied = {}
    for changes in variations(family, rng, mixtures=60):
        rules = rules_with(family, changes)
        varied.setdefault(str(vars(rules)), (rules, 40 if len(changes) == 1 else 6))
    accepted = [(rules, games) for rules, games in varied.values() if not is_refused(rules)]
    sizes = (13, 13, 26) if family == SPIDER else (10, 14, 18)
    verdicts = []
    for seed, (rules, games) in enumerate(accepted):
        for start, winnable in itertools.islice(judged_endgames(rules, seed, sizes, 200), games):
            result = solve(start, max_states=20_000)
            verdicts.append(result.verdict)
            expected = "winnable" if winnable else "unwinnable"
            assert result.verdict == expected, (vars(rules), position_to_json(start))
            assert replay(start, result.line).is_won() == winnable
    assert 8 <= len(accepted) < len(varied)
    assert min(verdicts.count("winnable"), verdicts.count("unwinnable")) >= 30


@pytest.mark.parametrize("rules", VARIANTS, ids=lambda rules: rules.id)
def test_every_variant_has_a_search(rules):
    assert callable(search_for(rules))


def test_klondike_with_any_card_on_an_empty_column_is_refused_and_not_called_lost():
    layout = position_to_json(position("klondike1", "#KH #KD #JS QS | KS"))
    assert solve(position_from_json(find_rules("klondike1"), layout)).verdict == "unwinnable"
    start = position_from_json(changed("klondike1", kings_only=False), layout)
    assert can_win(start, 1000)
    with pytest.raises(UnsupportedRulesError, match="kings_only"):
        solve(start)


@pytest.mark.parametrize(
    ("rules", "cause"),
    [
        (changed("easthaven", kings_only=True), "needs kings_only to be False, not True"),
        (changed("freecell", build=ANY_SUIT), "'alternate' or 'same suit', not 'any suit'"),
        (changed("spider1", columns=(5,) * 11), "needs columns to be from 1 to 10, not 11"),
        (changed("seahaven", filled_cells=0), "needs cards_in_stock to be 0, not 2"),
        (changed("klondike3", draw=0, cells=1), "cells to be 0, not 1; needs draw to be from 1"),
        (changed("klondike3", redeals=2), "the klondike search knows nothing of redeals"),
        (changed("bakers", decks=2), "the cells search needs decks to be 1, not 2"),
    ],
)
def test_the_error_names_the_game_and_every_cause(rules, cause):
    with pytest.raises(UnsupportedRulesError) as caught:
        search_for(rules)
    assert rules.title in str(caught.value)
    assert cause in str(caught.value)


def test_even_a_won_position_gets_no_verdict():
    won = position_to_json(position("easthaven"))
    with pytest.raises(UnsupportedRulesError):
        solve(position_from_json(changed("easthaven", kings_only=True), won))


@pytest.fixture
def loose():
    """A game that is on the list, but that no search supports."""
    with listed(changed("klondike1", id="loose", kings_only=False)) as rules:
        yield rules


@pytest.mark.parametrize(
    "command",
    [
        "solve loose 1",
        "bench freecell loose --deals 1",
        "pool build loose --jobs 1 --dir pools",
        "pool build loose --jobs 2 --dir pools",
    ],
)
@pytest.mark.usefixtures("loose")
def test_a_command_names_the_cause_and_does_nothing(command, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    run = haven(*command.split())
    assert (run.status, run.out, list(tmp_path.iterdir())) == (2, "", [])
    assert run.err.startswith("haven: No search supports the rules of Klondike")
    assert run.err.endswith("needs kings_only to be True, not False.\n")


def test_the_other_records_of_a_file_are_still_solved(loose, tmp_path):
    path = record_file(tmp_path, record(deal(loose, 1)), record(position("freecell", "KC")))
    run = haven("solve", "--file", path, "--json")
    assert (run.status, [each["verdict"] for each in run.records]) == (2, ["winnable"])
    assert "line 1: No search supports" in run.err


def test_the_worker_answers_unknown_and_goes_on_working(loose):
    worker = Service()

    def ask(start):
        request = {"id": start.rules.id, "record": json.loads(record(start)), "seconds": 600}
        while (answer := json.loads(worker.think(json.dumps(request))))["verdict"] == "thinking":
            pass
        return answer

    refused = ask(deal(loose, 1))
    assert (refused["id"], refused["verdict"], refused["line"]) == ("loose", "unknown", "")
    assert "kings_only" in refused["error"]
    assert ask(position("freecell", "KC"))["verdict"] == "winnable"
