"""The wins of Pyramid and TriPeaks that score most, against a search of every legal move."""

from functools import cache
from random import Random

import pytest

from haven.engine.deal import deal
from haven.engine.moves import DEAL, legal_moves, play, replay
from haven.engine.plan import finish
from haven.engine.records import position_to_json
from haven.engine.rules import find_rules
from haven.solver.core import Budget
from haven.solver.shapes.best_score import as_good_after, best_win, scores_more
from haven.solver.solve import solve
from tests.solver.shape_endgames import in_pass, shape_endgame
from tests.solver.test_shapes_shortest import long_win
from tests.support.positions import shaped
from tests.support.scores import score_of

both = pytest.mark.parametrize("game", ["pyramid", "tripeaks"])


def best_of_all(start, streak=0):
    """The best score, and the fewest moves for it."""

    @cache
    def wins(position, streak):
        """The best line from a position, as a list of one or none."""
        if position.is_won():
            return [()]
        after = {move: (move != DEAL) * (streak + 1) for move in legal_moves(position)}
        lines = [(it, *rest) for it in after for rest in wins(play(position, it), after[it])]
        return sorted(lines, key=lambda line: merit(position, line, streak))[-1:]

    return merit(start, wins(start, streak)[0], streak)


def merit(start, line, streak=0):
    return score_of(start, line, streak), -len(line)


@cache
def endgames(game):
    random = Random(game)
    starts = [shape_endgame(find_rules(game), random, random.randint(6, 11)) for _ in range(80)]
    starts = [in_pass(start, 1) for start in starts]
    return [(start, long_win(start, random)) for start in starts if solve(start).line]


@both
def test_with_states_enough_no_win_scores_more_or_as_much_in_fewer_moves(game):
    bettered = 0
    for start, line in endgames(game):
        best = finish(best_win(start, line, Budget()))
        assert merit(start, best) == best_of_all(start), position_to_json(start)
        more = score_of(start, best) > score_of(start, line)
        assert scores_more(start, best, line) == more
        bettered += more
    assert bettered >= 5


@both
def test_a_small_budget_is_kept_and_leaves_a_win_that_is_no_worse(game):
    for start, line in endgames(game):
        for states in (0, 1, 5, 20):
            budget = Budget(states)
            free, best = budget.free_bytes, finish(best_win(start, line, budget))
            assert best is line or merit(start, best) > merit(start, line)
            assert (budget.states <= states, budget.free_bytes) == (True, free)


def test_pyramid_9_is_won_in_the_first_pass():
    start = deal(find_rules("pyramid"), 9)
    first = solve(start).line
    assert score_of(start, first) == 20
    assert merit(start, finish(best_win(start, first, Budget(10_000)))) == (50, -37)


def test_the_shortest_win_is_still_asked_for_apart():
    # Two streaks of four, with a turn between them; or two turns, and one streak of eight.
    places = "18:2C 19:3C 20:4C 21:5C 22:6C 23:7C 24:8C 25:9C"
    start = shaped("tripeaks", places, stock="AS 5S", waste="6D")
    shortest = solve(start, shortest=True).line
    best = finish(best_win(start, shortest, Budget()))
    assert len(best) > len(shortest)
    assert score_of(start, best) > score_of(start, shortest)


def test_a_streak_under_way_is_counted():
    changed = 0
    for start, line in endgames("tripeaks"):
        fresh, on_streak = (finish(best_win(start, line, Budget(), it)) for it in (0, 9))
        assert merit(start, on_streak, 9) == best_of_all(start, 9), position_to_json(start)
        changed += merit(start, fresh, 9) < merit(start, on_streak, 9)
    assert changed


@both
def test_an_opening_is_given_an_end_only_if_that_matches_the_rival(game):
    matched = set()
    for start, line in endgames(game):
        rival = finish(best_win(start, line, Budget()))
        opening, rest = line[:3], line[3:]
        found = finish(as_good_after(start, opening, rest, rival, Budget()))
        streak = [*opening[::-1], DEAL].index(DEAL)
        best = finish(best_win(replay(start, opening), rest, Budget(), streak))
        can_match = score_of(start, opening + best) == score_of(start, rival)
        assert (found is not None) == can_match
        assert found is None or score_of(start, opening + found) == score_of(start, rival)
        matched.add(can_match)
    assert matched == {True, False}
