from random import Random

import pytest

from haven.engine.cards import UNSEEN
from haven.engine.deal import deal
from haven.engine.moves import DEAL, play, replay
from haven.engine.notation import parse_line
from haven.engine.plan import finish
from haven.engine.rules import find_rules
from haven.engine.view import MISTAKE, View, shows_a_card
from haven.fair.columns.net_layout import layout_of
from haven.fair.player import judge, think
from haven.fair.weights import Weights, WeightsError, shipped
from haven.solver.searches import SEARCHES
from tests.support.fair import GAMES, hasty_player, reshuffled, turns_of
from tests.support.positions import position, sketch


@pytest.mark.parametrize("game", GAMES)
def test_neither_the_unseen_cards_nor_earlier_questions_change_a_decision(game):
    random, player = Random(1), hasty_player(game)
    turns = turns_of(game, 1) + turns_of(game, 2)
    for start, seen, decision in random.sample(turns, 15):
        other = View(reshuffled(start, seen, random), seen)
        assert other.table == View(start, seen).table
        assert finish(player.decide(other)) == decision


@pytest.mark.parametrize("game", GAMES)
def test_a_line_is_legal_and_only_its_last_move_shows_a_card(game):
    for start, seen, decision in turns_of(game, 1) + turns_of(game, 2):
        assert 0 <= decision.chance < 1
        assert bool(decision.line) == (decision.chance > 0)
        for line in filter(None, (decision.line, decision.rival)):
            table, shown = View(start, seen).table, []
            for move in line:
                table = play(table, move)
                shown.append(shows_a_card(table))
            assert shown == [False] * (len(line) - 1) + [True]


@pytest.mark.parametrize("game", GAMES)
def test_a_variants_weights_are_at_most_200_kb(game):
    assert shipped(game).stat().st_size <= 200_000


def test_a_damaged_file_of_weights_is_named(tmp_path):
    path = tmp_path / "cut.net"
    path.write_bytes(shipped("easthaven").read_bytes()[:5000])
    with pytest.raises(WeightsError, match=r"cut\.net does not hold weights"):
        Weights.read(path, layout_of(find_rules("easthaven")).size)


def test_with_nothing_unseen_the_chance_is_proved_and_the_line_wins():
    start = position("easthaven", "KS QH | KH QS")
    decision = finish(think(View(start), SEARCHES))
    assert (decision.chance, decision.proved) == (1, True)
    assert replay(start, decision.line).is_won()


def test_a_card_that_can_never_be_turned_is_a_proved_loss():
    start = sketch("klondike1", "#7H 8H | 9H", waste="5C")
    decision = finish(think(View(start), SEARCHES))
    assert (decision.chance, decision.line, decision.proved) == (0, (), True)


def test_a_spider_table_with_only_suits_to_shuffle_is_lost_without_a_search():
    runs = [f"#{rank}{suit} 9{suit} 8{suit} 7{suit}" for rank in "AK" for suit in "SHDC"]
    start = sketch("spider4", " | ".join([*runs[:7], "#2S 9C", "#2H QS", "#2D QH"]))
    with pytest.raises(StopIteration) as end:
        next(think(View(start), SEARCHES))
    assert (end.value.value.chance, end.value.value.proved) == (0, True)


def test_a_gap_is_filled_before_a_deal_even_by_splitting_a_run():
    start = position(
        "spider1",
        "KS QS JS | TS 9S | 8S | 7S | 6S | 5S | 4S | 3S | 2S AS",
        stock="#KS #QS #JS #TS #9S #8S #7S #6S #5S #4S #3S #2S #AS",
    )
    line = finish(think(View(start), SEARCHES)).line
    assert line[-1] == DEAL
    assert all(replay(start, line[:-1]).columns)


def test_an_unseen_stock_is_looked_through_before_a_card_is_taken_from_it():
    view = View(deal(find_rules("klondike3"), 3))
    assert set(view.table.stock) == {UNSEEN}
    assert finish(think(view, SEARCHES)).line == (DEAL,)


def test_no_card_leaves_a_foundation_for_nothing():
    start = position("klondike1", "#QS KH", waste="QH KS")
    assert not [move for move in finish(think(View(start), SEARCHES)).line if move.source[0] == "f"]


def test_in_yukon_a_card_moves_with_all_that_lies_on_it():
    start = sketch("yukon", "#2C 7H QD 4S | 8S")
    assert finish(think(View(start), SEARCHES)).line == tuple(parse_line("t0>t1x3"))


@pytest.mark.parametrize("columns", ["#2C 7S 9S 8D | 9C", "#2C 8D 9C | 9S 8H"])
def test_in_yukon_a_card_crosses_to_a_twin_to_give_another_a_place(columns):
    line = finish(hasty_player("yukon").decide_quickly(View(sketch("yukon", columns)))).line
    assert replay(sketch("yukon", columns), line).hidden[0] == 0


@pytest.mark.parametrize(("redeals", "reached"), [(0, True), (1, True), (2, False)])
def test_a_buried_card_of_the_waste_is_fetched_only_while_a_pass_is_left(redeals, reached):
    start = sketch("vegas3", "#2C 7H | 9D", waste="KD QD 8S JD 4D")
    start.redeals = redeals
    decision = finish(think(View(start), SEARCHES))
    assert bool(decision.line) == reached != decision.proved


def test_a_stock_that_was_seen_before_an_undo_is_turned_on_to_a_new_card():
    start = sketch("vegas1", "#2C 7H | 9D", stock="8S 4D JD")
    line = finish(think(View(start, start.stock), SEARCHES)).line
    assert line == tuple(parse_line("deal deal deal w>t1 t0>t1"))


def cost_of(view, line):
    return sum(slip.cost for slip in finish(judge(view, parse_line(line), SEARCHES)).slips)


def test_passing_over_the_one_card_that_helps_costs_only_where_it_cannot_come_round():
    def cost(game):
        start = position(game, "#KC #JH #TD QH | KH | KD | JD", stock="#QD", waste="KS")
        return cost_of(View(start), "deal")

    assert cost("klondike1") == 0 < cost("vegas1")


def test_turning_the_plans_card_sooner_costs_nothing_if_the_rest_can_follow():
    columns = "7D 6C | KS QH JS TD 9C 8D | KH QC JD TS | - | KD QS JH TC 9H 8S 7H 6S"
    start = position(
        "vegas1", columns + " | #2C #4C 7S 6D 5C | #7C #8C JC",
        stock="#KC #5H #6H #8H #TH #4S #5S #9S #QD", waste="9D 3C", home="AC 5D 4H 3S",
    )  # fmt: skip
    view, sooner = View(start), parse_line("t5>t1x3")
    assert finish(think(view, SEARCHES)).line[:1] != tuple(sooner)
    assert finish(judge(view, sooner, SEARCHES)).slips == []


def test_a_rollout_in_vegas_plays_what_the_waste_offers_before_it_turns_the_stock():
    columns = "KD QC JD TS 9H 8C 7H 6C 5H | KH QS JH TC 9D 8S 7D | - | JS | #5C #5D 9S 8D"
    start = position(
        "vegas1", columns + " | KC QD JC TD 9C 8H | #4H #6H 6S",
        stock="#QH", waste="7S 3H KS TH 5S 6D 7C",
    )  # fmt: skip
    assert cost_of(View(start), "t6>t1") < MISTAKE


def test_a_turn_of_vegas_stock_that_only_seems_to_lose_for_a_while_is_no_mistake():
    columns = "KS QD JS TD 9C 8H 7S 6D 5C | 8D | #3C #6H 5S 4D | KH QS JD TS 9H 8C 7D"
    start = position(
        "vegas3", columns + " | #7C #8S #9S 3D | - | #QH #KD 5D 4S 3H",
        stock="TH 6C TC 4H AD QC JH 4C 6S", waste="9D KC 2H 5H JC 7H 2D",
    )  # fmt: skip
    start.redeals = 1
    assert cost_of(View(start, start.stock), "deal") < MISTAKE


def test_a_view_that_was_decided_is_answered_without_a_pause():
    player, view = hasty_player("spider2"), View(deal(find_rules("spider2"), 1))
    assert list(player.decide(view))
    assert not list(player.decide(view))
