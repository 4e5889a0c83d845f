"""The fair player of Pyramid and TriPeaks, and its prices."""

from functools import cache
from random import Random

import pytest

from haven.engine.cards import KING, UNSEEN, rank_of
from haven.engine.deal import deal
from haven.engine.moves import DEAL, play, replay
from haven.engine.notation import parse_line
from haven.engine.plan import finish
from haven.engine.points import tally_streaks
from haven.engine.records import position_to_json
from haven.engine.rules import find_rules
from haven.engine.view import CERTAIN, CLEAR_LEAD, MISTAKE, View, is_plan, view_from_json
from haven.fair.par import play_out
from haven.fair.player import judge, player_for, think
from haven.fair.shapes.offers import list_offers
from haven.fair.shapes.player import ShapePlayer
from haven.fair.shapes.unseen import likely_streak, ranks_in_play
from haven.fair.weights import Weights, WeightsError, shipped
from haven.solver.searches import SEARCHES
from haven.solver.solve import solve
from tests.solver.shape_endgames import in_pass, shape_endgame
from tests.support.fair import novice_line, reshuffled
from tests.support.positions import shaped
from tests.support.scores import score_of

both = pytest.mark.parametrize("game", ["pyramid", "tripeaks"])


@cache
def turns_of(game, number):
    """Each position of the player's own game, the cards seen by then, and the decision."""
    position, seen, turns = deal(find_rules(game), number), frozenset(), []
    while (
        not position.is_won() and (decision := finish(think(View(position, seen), SEARCHES))).line
    ):
        turns.append((position, seen, decision))
        for move in decision.line:
            position = play(position, move)
            seen |= set(position.waste)
    return turns


def entered(position):
    """As someone would enter it who has not noted the cards that left play."""
    data = position_to_json(View(position).table)
    if not position.rules.foundations:
        data["waste"] = data["waste"][-1:]
    return view_from_json(position.rules, data)


def judged(start, line):
    return finish(judge(View(start), parse_line(line), SEARCHES))


@both
def test_neither_the_unseen_cards_nor_earlier_questions_change_a_decision(game):
    random = Random(1)
    for start, seen, decision in random.sample(turns_of(game, 1) + turns_of(game, 2), 20):
        player_for.cache_clear()
        assert finish(think(View(reshuffled(start, seen, random), seen), SEARCHES)) == decision


@both
def test_a_line_wins_or_only_its_last_move_shows_a_card(game):
    for start, seen, decision in turns_of(game, 1) + turns_of(game, 2):
        table = View(start, seen).table
        if decision.proved:
            assert (decision.chance, replay(table, decision.line).is_won()) == (1, True)
        else:
            assert 0 < decision.parts < CERTAIN
            assert all(is_plan(table, line) for line in (decision.line, decision.rival) if line)


@both
def test_it_wins_more_than_the_novice(game):
    starts = {number: deal(find_rules(game), number) for number in range(1, 17)}
    wins = sum(
        replay(start, finish(play_out(start, SEARCHES))).is_won() for start in starts.values()
    )
    ends = [replay(start, novice_line(game, n, 1000)) for n, start in starts.items()]
    assert wins > sum(end.is_won() for end in ends)


@both
def test_what_it_calls_proved_holds_for_the_cards_as_they_lie(game):
    random, proofs = Random(2), []
    for _ in range(60):
        position = shape_endgame(find_rules(game), random, random.randint(4, 14))
        for view in (View(position), entered(position)):
            if (decision := finish(think(view, SEARCHES))).proved:
                assert decision.chance == (solve(position).verdict == "winnable")
                proofs += [decision.chance] * bool(view.unseen)
    assert {*proofs} == {0, 1}


@both
def test_a_stock_that_was_seen_before_an_undo_is_planned_through(game):
    start = deal(find_rules(game), 1)
    view = View(start, start.stock[4:])
    line = finish(think(view, SEARCHES)).line
    assert is_plan(view.table, line)
    assert len(line) > 20 or any(start.hidden)


@both
def test_an_entered_position_need_not_say_what_has_left_play(game):
    start, _, _ = turns_of(game, 1)[8]
    view = entered(start)
    assert len(view.unseen) > len(View(start).unseen)
    guess = finish(think(view, SEARCHES))
    assert is_plan(view.table, guess.line)
    assert MISTAKE < guess.parts < CERTAIN


def test_a_guess_at_pyramids_stock_leaves_every_card_a_partner():
    for start, _, _ in turns_of("pyramid", 1)[1:16]:
        view = entered(start)
        cards = (*sum(view.table.columns, ()), *view.table.stock, *view.table.waste)
        for guess in ranks_in_play(view):
            ranks = guess + [rank_of(card) for card in cards if card != UNSEEN]
            assert len(ranks) == len(cards)
            assert all(ranks.count(low) == ranks.count(KING - low) for low in range(1, 7))


def test_pyramid_is_certain_after_the_first_pass():
    start = deal(find_rules("pyramid"), 1)
    assert not finish(think(View(start), SEARCHES)).proved
    assert finish(think(View(replay(start, [DEAL] * 25), start.stock), SEARCHES)).proved


def test_with_every_card_seen_pyramid_is_won_in_the_earliest_pass():
    start = deal(find_rules("pyramid"), 9)
    decision = finish(think(View(start, start.stock), SEARCHES))
    assert (score_of(start, solve(start).line), score_of(start, decision.line)) == (20, 50)


def test_a_win_through_the_known_part_of_the_stock_is_the_one_that_scores_most():
    places = "18:2C 19:3C 20:4C 21:5C 22:6C 23:7C 24:8C 25:9C"
    start = shaped("tripeaks", places, stock="QS QH AS 5S", waste="6D")
    decision = finish(think(View(start, start.stock[2:]), SEARCHES))
    assert (decision.proved, decision.line[:2], len(decision.line)) == (True, (DEAL, DEAL), 10)


def test_tripeaks_gives_up_little_chance_for_points_and_takes_those_that_are_free():
    model, gained = ShapePlayer.shipped(find_rules("tripeaks"), SEARCHES).model, 0
    for number in (1, 2, 3):
        for start, seen, decision in turns_of("tripeaks", number):
            view = View(start, seen)
            if not decision.proved:
                offers, _ = finish(list_offers(view.table, model.evaluator(view)))
                safest = max(offers, key=lambda it: (it.chance, -len(it.line)))
                assert safest.chance - decision.chance < CLEAR_LEAD / CERTAIN
                gained += tally_streaks(decision.line)[0] - tally_streaks(safest.line)[0]
    assert gained > 0


@pytest.mark.parametrize(
    ("waste", "streak"), [("9D", 0), ("9D 2D", 0), ("9D 2D AD KD", 2), ("3D 2D AD KD", 3)]
)
def test_the_streak_is_read_from_the_waste(waste, streak):
    start = shaped("tripeaks", "0:5C", stock="7S", waste=waste)
    assert likely_streak(View(start).table) == streak


def test_pyramids_chance_falls_with_the_passes_left():
    start = deal(find_rules("pyramid"), 1)
    first, second, last = (
        finish(think(View(in_pass(start, n)), SEARCHES)).chance for n in (1, 2, 3)
    )
    assert first > second > last


# The eight of the stock is the only one for the five on top, which the other eight lies on.
def only_eight():
    return shaped("pyramid", "0:5C 1:8C 2:5D", stock="2S JS 3S TS 8S")


def test_a_pair_that_strands_a_card_costs_the_whole_chance():
    judgement = judged(only_eight(), "t2+s>f")
    [slip] = judgement.slips
    assert (slip.at, slip.cost) == (0, judgement.chance)
    assert replay(only_eight(), slip.better.line).is_won()


def test_a_card_that_can_still_be_had_from_the_waste_costs_nothing():
    start = shaped("pyramid", "0:9C 1:5C", stock="4S 2S JS 3S TS 8S")
    assert str(finish(think(View(start), SEARCHES)).line[0]) == "t1+s>f"
    assert not judged(start, "deal").slips


def test_with_every_card_seen_the_move_that_lost_is_charged():
    start = in_pass(shaped("pyramid", "0:5C", stock="4S 3S 2S 8S 6S"), 3)
    judgement = finish(judge(View(start, start.stock), [DEAL] * 5, SEARCHES))
    assert [(slip.at, slip.cost) for slip in judgement.slips] == [(2, CERTAIN)]


def test_the_end_of_tripeaks_is_worked_out_exactly():
    # Of the three unseen cards only the seven has a neighbour, so it must lie under the six.
    start = shaped("tripeaks", "9:#7S 18:6C", stock="2S JS", waste="5D")
    assert finish(think(View(start), SEARCHES)).chance == pytest.approx(1 / 3)


def test_a_card_with_no_neighbour_left_is_a_proved_loss():
    start = shaped("tripeaks", "0:5C", stock="AS 2S 3S 7S 8S 9S TS JS QS", waste="KD")
    decision = finish(think(View(start), SEARCHES))
    assert (decision.chance, decision.line, decision.proved) == (0, (), True)


def test_dealing_on_a_long_streak_is_a_mistake():
    start = shaped(
        "tripeaks",
        "9:#KS 18:5C 19:6C 20:7C 21:8C 22:9C 23:TC",
        stock="QS AS 2S 3S",
        waste="4D",
    )
    [slip] = judged(start, "deal").slips
    assert slip.cost >= MISTAKE
    assert str(slip.better.line[0]) == "t18>w"


@both
def test_its_own_moves_cost_nothing(game):
    for start, seen, decision in turns_of(game, 2):
        judgement = finish(judge(View(start, seen), decision.line, SEARCHES))
        assert (judgement.chance, judgement.slips) == (decision.parts, ())


def test_a_file_with_another_count_of_weights_is_named():
    with pytest.raises(WeightsError, match=r"pyramid\.net does not hold weights"):
        Weights.read(shipped("pyramid"), 100)
