import random
from itertools import islice

import pytest

from haven.engine.deal import deal
from haven.engine.moves import DEAL, legal_moves, play, replay
from haven.engine.notation import parse_line
from haven.engine.plan import finish, make_plan, refit
from haven.engine.rules import SPIDER, VARIANTS, find_rules
from haven.solver import solve as front_door
from haven.solver.solve import Result, Solver, solve
from tests.support.positions import position
from tests.support.saves import pool_lines

ONE_DECK = [rules for rules in VARIANTS if rules.family != SPIDER]
LOST_FREECELL = deal(find_rules("freecell"), 11982)
one_deck = pytest.mark.parametrize("rules", ONE_DECK, ids=lambda rules: rules.id)


@one_deck
def test_deals_get_short_lines_that_survive_autoplay(rules):
    lengths = []
    for number, _ in islice(pool_lines(rules.id), 10):
        start = deal(rules, number)
        if line := solve(start, max_states=1500).line:
            plan = finish(make_plan(start, line))
            assert finish(refit(start, plan, autoplay=True))
            lengths.append(len(line) - line.count(DEAL))
    assert len(lengths) >= 7
    assert sorted(lengths)[len(lengths) // 2] <= 130


@one_deck
def test_no_position_before_a_win_is_called_lost(rules):
    """Random moves leave what no search would: cards taken back, a stock stopped in mid-pass."""
    rng = random.Random(rules.id)
    wins = 0
    for number in range(1, 6):
        trail = [deal(rules, number)]
        while len(trail) < 30 and (moves := legal_moves(trail[-1])):
            trail.append(play(trail[-1], rng.choice(moves)))
        verdicts = [solve(each, max_states=600).verdict for each in trail[::6]]
        if "unwinnable" in verdicts:
            assert "winnable" not in verdicts[verdicts.index("unwinnable") :]
        wins += verdicts.count("winnable")
    assert wins


def test_the_one_lost_deal_of_microsofts_32000():
    assert solve(LOST_FREECELL).verdict == "unwinnable"


@pytest.mark.parametrize("number", [112, 327])
def test_bakers_deals_that_careless_pruning_loses(number):
    assert solve(deal(find_rules("bakers"), number)).verdict == "winnable"


def test_a_won_position_needs_no_moves():
    assert solve(position("freecell")) == Result("winnable", [], 0)


def test_each_limit_gives_unknown():
    assert solve(LOST_FREECELL, max_states=100) == Result("unknown", [], 100)
    assert solve(LOST_FREECELL, memory_mb=1).verdict == "unknown"
    assert solve(LOST_FREECELL, seconds=0).verdict == "unknown"


def test_progress_reports_the_states_so_far(monkeypatch):
    monkeypatch.setattr(front_door, "_PROGRESS_SECONDS", 0)
    counts = []
    solve(LOST_FREECELL, max_states=5000, progress=counts.append)
    assert counts == sorted(counts)
    assert 0 < counts[-1] <= 5000


@one_deck
def test_the_result_does_not_depend_on_where_slices_end(rules, monkeypatch):
    start = deal(rules, 2)
    whole = solve(start, max_states=2000)
    ticks = iter(range(10**9))
    monkeypatch.setattr(front_door, "perf_counter", lambda: next(ticks) * 0.003)
    solver = Solver(start, max_states=2000)
    counts = [0]
    while (result := solver.advance()) is None:
        counts.append(solver.states)
    assert result == whole == solver.advance()
    assert max(after - before for before, after in zip(counts, counts[1:])) <= 50


def test_a_line_that_does_not_win_is_never_given_out(monkeypatch):
    def stops_short(position, budget):
        yield
        return parse_line("t0>f")

    start = position("freecell", "KC | KD")
    assert not replay(start, parse_line("t0>f")).is_won()
    monkeypatch.setattr(front_door, "search_for", lambda _: stops_short)
    with pytest.raises(AssertionError, match="does not win"):
        solve(start)
