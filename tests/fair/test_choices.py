"""How the player of columns chooses among its offers, and which of their steps it plays."""

import pytest

from haven.engine.plan import finish
from haven.engine.view import View
from haven.fair.columns.delay import needed_first
from haven.fair.columns.look_ahead import look_ahead
from haven.fair.columns.net import Net
from haven.fair.columns.net_layout import layout_of
from haven.fair.columns.piles import Piles
from haven.fair.columns.search import Search
from haven.fair.columns.steps import Steps
from haven.fair.columns.tactics import CLOSE, sample_place
from tests.support.fair import turns_of, weights_of
from tests.support.positions import sketch


def piles_and_table(start):
    rules = start.rules
    dealt = len(start.stock) * rules.deals_rows
    net = Net(weights_of(rules.id).numbers, layout_of(rules), dealt and start.deals_left())
    piles = Piles(rules, net)
    return piles, piles.table_of(start, dealt)


def needed(start, line):
    piles, root = piles_and_table(start)
    return needed_first(Steps(piles, thorough=False), root, line)[0]


def test_a_step_that_can_follow_the_new_card_is_put_off():
    aside, turning = (2, 0, 1, 3), (0, 0, 1, 1)
    assert needed(sketch("easthaven", "#2C 7H | 8S | 4D | 5C"), [aside, turning]) == [turning]


def test_filling_one_gap_is_put_off_when_the_card_is_turned_by_way_of_another():
    filling, turning = (1, 1, 2, 2), (0, 0, 1, 3)
    assert needed(sketch("easthaven", "#2C 7H | 9S 4D"), [filling, turning]) == [turning]


def test_a_step_that_makes_the_place_is_not_put_off():
    line = [(1, 1, 2, 2), (0, 0, 1, 1)]
    assert needed(sketch("easthaven", "#2C 7H | 8S 4D | 5C"), line) == line


@pytest.mark.parametrize(("game", "put_off"), [("klondike1", True), ("klondike3", False)])
def test_a_card_is_left_in_the_stock_unless_taking_it_brings_up_the_one_needed(game, put_off):
    start = sketch(game, "#2C 7H | 9D | 5C", stock="KD QD 8S JD KH KC 4D QC QH")
    four, eight, turning = (7, 2, 3, 2), (7, 5, 6, 1), (0, 0, 1, 1)
    assert (four not in needed(start, [four, eight, turning])) == put_off


@pytest.mark.parametrize(("game", "crosses"), [("spider2", True), ("spider1", False)])
def test_part_of_a_run_crosses_to_its_own_suit_for_no_longer_run(game, crosses):
    piles, table = piles_and_table(sketch(game, "9S 8S 7S 6S | KS 8S"))
    assert ((0, 2, 4, 1) in Steps(piles, thorough=False).of(table, None)) == crosses


@pytest.mark.parametrize("size", [2, 8, 13, 21, 94])
def test_the_cards_that_are_tried_are_spread_over_all_that_are_unseen(size):
    count = min(size, 13)
    places = [sample_place(index, count, size) for index in range(count)]
    assert places == sorted(set(places))
    assert 0 <= places[0] < size / count
    assert size - size / count - 1 <= places[-1] < size


def test_a_close_call_is_settled_by_the_cards_that_might_turn():
    """Looking ahead must overrule the net now and then, and only among the close offers."""
    overruled = 0
    for start, seen, _ in turns_of("spider2", 1):
        view = View(start, seen)
        piles, root = piles_and_table(view.table)
        search = Search(piles, root, deals=bool(start.stock))
        finish(search.run(50))
        if search.best:
            offer = finish(look_ahead(search, search.best, view.unseen)).offer
            assert offer.score > search.best.score - CLOSE
            overruled += offer != search.best
    assert overruled
