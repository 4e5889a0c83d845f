from itertools import islice

import pytest

from haven.engine.deal import deal
from haven.engine.moves import DEAL, play, replay
from haven.engine.plan import finish
from haven.engine.rules import find_rules
from haven.solver.core import GAVE_UP, LOST, Budget
from haven.solver.solve import solve
from haven.solver.spider import search
from haven.solver.spider.finder import find_win
from haven.solver.spider.layout import layout_of, rows_of
from haven.solver.spider.proof import prove
from tests.solver.endgames import judged_endgames, miniature
from tests.support.positions import position

SPIDERS = ["spider1", "spider2", "spider4"]
QUEEN_DOWN = "QS JS TS 9S 8S 7S 6S 5S 4S 3S 2S AS"


def by_finder(start, budget):
    return find_win(layout_of(start), rows_of(start), budget, 1)


def by_prover(start, budget):
    return prove(layout_of(start), rows_of(start), budget, set())


@pytest.mark.parametrize("game", SPIDERS)
def test_fresh_deals_are_won_by_lines_that_a_person_can_follow(game):
    results = [solve(deal(find_rules(game), number), max_states=60_000) for number in (1, 2, 3)]
    assert [result.verdict for result in results] == ["winnable"] * 3
    assert sorted(len(result.line) for result in results)[1] <= 190


def test_the_same_deal_gives_the_same_line():
    start = deal(find_rules("spider2"), 7)
    assert solve(start, max_states=60_000) == solve(start, max_states=60_000)


@pytest.mark.parametrize(
    ("columns", "stock"),
    [
        pytest.param(f"KS | {QUEEN_DOWN}", "", id="one move from the end"),
        pytest.param(f"KS {QUEEN_DOWN} 2S AS | KS {QUEEN_DOWN[:-6]}", "", id="a covered whole run"),
        pytest.param(
            f"KS {QUEEN_DOWN[:-3]} | KS QS JS | AS",
            "TS 9S 8S 7S 6S 5S 4S 3S 2S AS",
            id="gaps to fill by splitting runs",
        ),
        pytest.param(
            "KS QS JS TS | 9S | 8S | 7S | 6S | 5S | 4S | 3S | 2S", "AS", id="a short last row"
        ),
    ],
)
def test_odd_positions_are_won(columns, stock):
    start = position("spider1", columns, stock=stock)
    line = finish(search(start, Budget(50_000)))
    assert replay(start, line).is_won()


@pytest.mark.parametrize("method", [by_finder, by_prover])
def test_the_last_deal_can_be_the_winning_move(method):
    start = position("spider1", " | ".join([f"KS {QUEEN_DOWN[:-3]}"] * 2), stock="AS AS")
    start.rules, start.columns = miniature(start.rules, 2), start.columns[:2]
    assert finish(method(start, Budget(1000))) == [DEAL]


def test_too_few_cards_to_fill_the_columns_is_lost_at_once():
    start = position("spider1", "KS | QS | JS", stock="TS 9S 8S 7S 6S 5S 4S 3S 2S AS")
    assert solve(start, max_states=5000).verdict == "unwinnable"


def test_an_empty_table_is_not_a_win_while_stock_remains():
    start = position("spider1", f"KS | {QUEEN_DOWN}", stock=f"KS {QUEEN_DOWN}")
    line = solve(start, max_states=50_000).line
    assert line.count(DEAL) == 2


@pytest.mark.parametrize("game", SPIDERS)
@pytest.mark.parametrize(("width", "sizes"), [(5, [13, 26]), (10, [65])])
def test_each_search_agrees_with_trying_every_legal_move(game, width, sizes):
    rules = miniature(find_rules(game), width)
    verdicts = set()
    for start, winnable in islice(
        judged_endgames(rules, "spider", sizes, 200), 20 if width < 10 else 3
    ):
        verdicts.add(winnable)
        proved = finish(by_prover(start, Budget(100_000)))
        assert replay(start, proved).is_won() if winnable else proved is LOST
        found = finish(by_finder(start, Budget(3000)))
        assert found is GAVE_UP or replay(start, found).is_won()
    assert False in verdicts
    assert True in verdicts or width == 10


def test_a_search_that_is_too_narrow_is_widened_until_it_wins():
    start = deal(find_rules("spider1"), 1)
    for move in solve(start, max_states=5000).line:
        start = play(start, move) if start.stock else start
    line = finish(find_win(layout_of(start), [], Budget(5000), scale=0.001))
    assert replay(start, line).is_won()


@pytest.mark.parametrize("states", [1, 100, 2000])
def test_a_spent_budget_means_unknown(states):
    result = solve(deal(find_rules("spider4"), 1), max_states=states)
    assert result.verdict == "unknown"
    assert states <= result.states <= states + 40


def test_running_out_of_memory_gives_up_and_hands_it_all_back():
    budget = Budget(memory_mb=0)
    assert finish(search(deal(find_rules("spider4"), 1), budget)) is GAVE_UP
    assert budget.free_bytes == 0


def test_the_search_pauses_often():
    budget = Budget(8000)
    pauses = [0, *(budget.states for _ in search(deal(find_rules("spider4"), 4), budget))]
    assert max(after - before for before, after in zip(pauses, pauses[1:])) <= 80
