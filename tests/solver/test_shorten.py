import random

import pytest

from haven.engine.deal import deal
from haven.engine.moves import legal_moves, play, replay
from haven.engine.notation import parse_line
from haven.engine.plan import finish
from haven.engine.rules import VARIANTS
from haven.solver.shorten import shorten
from tests.support.positions import position, sketch


def shortened(start, line):
    return " ".join(map(str, finish(shorten(start, parse_line(line)))))


def test_a_tour_of_cells_and_empty_columns_goes():
    start = position("freecell", "KD QD")
    assert shortened(start, "t0>c0 t0>t5 c0>t0 t0>f t5>f") == "t0>f t0>f"


def test_a_card_goes_straight_to_where_it_ends_up():
    start = sketch("freecell", "5S 9D | TS | TC")
    assert shortened(start, "t0>t1 t0>c0 t1>t2") == "t0>t2 t0>c0"


def test_a_card_waits_until_its_place_is_ready():
    start = sketch("freecell", "5S 9D | TS 2H")
    assert shortened(start, "t0>c0 t1>c1 c0>t1") == "t1>c1 t0>t1"


def test_a_detour_that_frees_a_card_stays():
    line = "t0>c0 t0>f c0>f"
    assert shortened(position("seahaven", "QC KC"), line) == line


def test_a_trip_home_and_back_stays_when_it_turns_a_card():
    start = sketch("klondike1", "#3H 2S", home="AS")
    assert shortened(start, "t0>f fS>t0") == "t0>f fS>t0"


def test_a_card_comes_back_from_a_foundation_straight_to_where_it_ends_up():
    start = sketch("klondike1", "3H | 3D", home="2S")
    assert shortened(start, "fS>t0 t0>t1") == "fS>t1"


def test_an_idle_trip_from_a_foundation_and_back_goes():
    start = sketch("klondike1", "3H | AC", home="2S")
    assert shortened(start, "fS>t0 t1>f t0>f") == "t1>f"


def test_an_idle_pass_through_the_stock_goes():
    start = sketch("klondike1", stock="5D AC")
    assert shortened(start, "deal deal deal deal w>f") == "deal w>f"


def test_the_column_a_card_moves_to_matters_while_the_stock_will_deal():
    start = sketch("easthaven", "5S | - | 9C | 9D | 9H | 9S | KC QD", stock="2C 3C 4C")
    assert shortened(start, "t0>t1 t6>t0 deal") == "t0>t1 t6>t0 deal"


def test_a_spider_run_moves_once():
    start = sketch("spider2", "KS 5H 4H | 6S | 6H")
    assert shortened(start, "t0>t1x2 t1>t2x2") == "t0>t2x2"


@pytest.mark.parametrize("rules", VARIANTS, ids=lambda rules: rules.id)
def test_aimless_play_shrinks_and_ends_the_same(rules):
    rng = random.Random(rules.id)
    before = after = 0
    for number in range(1, 9):
        start = end = deal(rules, number)
        line = []
        while len(line) < 80 and (moves := legal_moves(end)):
            line.append(rng.choice(moves))
            end = play(end, line[-1])
        short = finish(shorten(start, line))
        reached = replay(start, short)
        assert sorted(zip(reached.columns, reached.hidden)) == sorted(zip(end.columns, end.hidden))
        assert (reached.stock, reached.waste) == (end.stock, end.waste)
        assert sorted(reached.cells) == sorted(end.cells)
        before, after = before + len(line), after + len(short)
    has_loops = not rules.shape or rules.passes > 1  # In TriPeaks every move uses a card up.
    assert (after < before) == has_loops
