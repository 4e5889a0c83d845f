"""The plain player that the strategy tips of Learn to play are tried on."""

import pytest

from benchmarks.tips_habits import habits_of
from benchmarks.tips_plain import GAMES, choose, gain
from haven.engine.deal import deal
from haven.engine.moves import play
from haven.engine.notation import parse_move
from haven.engine.rules import find_rules
from haven.engine.view import View


@pytest.mark.parametrize("game", GAMES)
def test_it_chooses_the_same_without_the_hidden_cards(game):
    rules = find_rules(game)
    position, habits = deal(rules, 2), habits_of(rules)
    while not position.is_won() and (move := choose(position, habits, 2)):
        assert choose(View(position).table, habits, 2) == move
        position = play(position, move)
    assert position != deal(rules, 2)


def test_the_pair_that_the_pyramid_page_warns_of_strands_a_card():
    position = deal(find_rules("pyramid"), 82)
    strands = habits_of(position.rules)["leave every card a partner"].merit
    assert [strands(position, parse_move(it)) for it in ("t21+t27>f", "t21+t23>f")] == [True, False]


def test_a_gain_is_measured_deal_by_deal():
    assert gain([100, 0, 100, 0], [0, 0, 100, 0]) == "+25.0 ± 49.0"
