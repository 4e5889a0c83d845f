"""The searches of Pyramid and TriPeaks, against one that prunes nothing."""

from random import Random

import pytest

from haven.engine.deal import deal
from haven.engine.moves import replay
from haven.engine.plan import finish
from haven.engine.records import position_to_json
from haven.engine.rules import find_rules
from haven.solver.core import WON, Budget
from haven.solver.shapes.clock import CLOCK_BITS, earliest_first
from haven.solver.solve import solve
from tests.solver.endgames import can_win
from tests.solver.shape_endgames import in_pass, shape_endgame
from tests.support.positions import after, shaped

PYRAMID, TRIPEAKS = find_rules("pyramid"), find_rules("tripeaks")


def is_won(position):
    result = solve(position, max_states=20_000)
    assert result.verdict != "unknown"
    assert result.verdict == "unwinnable" or replay(position, result.line).is_won()
    return result.verdict == "winnable"


def checked(position):
    plain = can_win(position, 3000)
    assert plain in (None, is_won(position)), position_to_json(position)
    return plain


def test_pyramid_endgames_agree_in_every_pass():
    random = Random(1)
    endgames = [shape_endgame(PYRAMID, random, random.choice((8, 12, 16))) for _ in range(100)]
    fates = {tuple(checked(in_pass(each, number)) for number in (1, 2, 3)) for each in endgames}
    assert fates >= {(True,) * 3, (True, True, False), (True, False, False), (False,) * 3}


def test_tripeaks_endgames_agree():
    random = Random(1)
    fates = [checked(shape_endgame(TRIPEAKS, random, random.randint(8, 14))) for _ in range(120)]
    assert min(fates.count(True), fates.count(False)) >= 20


@pytest.mark.parametrize(
    ("places", "stock", "waste", "in_last_pass"),
    [
        pytest.param("0:5C", "", "2D 8D", True, id="the waste's top card"),
        pytest.param("0:5C", "", "8D 2D", False, id="a buried card"),
        pytest.param("0:5C", "", "8D KD", True, id="a card under a king"),
        pytest.param("0:5C", "JS", "8D 2D", True, id="a card under a pair of the talon"),
        pytest.param("0:5C", "JS KS", "8D 2D KD", True, id="and with kings between the two"),
        pytest.param("0:5C 1:6C", "7S 8S", "", True, id="the card before, back on top"),
        pytest.param("0:5C 1:6C", "7S 3S 8S", "", False, id="and with another on it"),
    ],
)
def test_what_the_last_pass_can_reach(places, stock, waste, in_last_pass):
    start = shaped("pyramid", places, stock=stock, waste=waste)
    assert is_won(in_pass(start, 3)) == in_last_pass
    assert is_won(in_pass(start, 2))


def test_a_pyramid_that_blocks_itself_is_lost_without_trying_the_stock():
    result = solve(shaped("pyramid", "0:8C 1:5C", stock="2S JS 3S TS 4S 9S"))
    assert (result.verdict, result.states) == ("unwinnable", 1)


def test_a_card_that_fits_is_saved_when_a_later_streak_needs_it():
    start = shaped("tripeaks", "9:#6C 18:4C 20:5C", stock="3S", waste="6D")
    assert is_won(start)
    assert not is_won(after(start, "t20>w"))


def test_a_table_first_met_too_late_is_tried_again_when_it_is_reached_sooner():
    root, late, detour, soon, won = (
        table << CLOCK_BITS | clock for table, clock in ((0, 0), (1, 9), (2, 1), (1, 2), (3, 3))
    )
    estimates = {root: {late: 1, detour: 50}, late: {}, detour: {soon: 1}, soon: {won: WON}}

    def children(state):
        return [(child, estimate, 0, 0) for child, estimate in estimates[state].items()]

    assert finish(earliest_first(root, children, Budget(), 0)) == [root, detour, soon, won]


@pytest.mark.parametrize("game", ["pyramid", "tripeaks"])
def test_a_spent_budget_is_no_proof(game):
    assert solve(deal(find_rules(game), 1), max_states=3).verdict == "unknown"
