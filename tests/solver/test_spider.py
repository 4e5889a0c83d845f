from itertools import islice
from random import Random

import pytest

from haven.engine.deal import deal
from haven.engine.moves import DEAL, play, replay, settle
from haven.engine.plan import finish
from haven.engine.position import Position
from haven.engine.rules import VARIANTS, find_rules
from haven.solver.core import GAVE_UP, LOST, Budget
from haven.solver.solve import solve
from haven.solver.spider import search
from haven.solver.spider.complete import CompleteSearch
from haven.solver.spider.finder import find_win
from haven.solver.spider.layout import layout_of, rows_of
from tests.solver.endgames import can_win, endgame, judged_endgames, miniature
from tests.support.positions import position

SPIDERS = [rules.id for rules in VARIANTS if rules.whole_runs_home]
HARD = [("spider4", 1), ("spiderette", 50001)]
QUEEN_DOWN = "QS JS TS 9S 8S 7S 6S 5S 4S 3S 2S AS"


def by_finder(start, budget):
    return find_win(layout_of(start), rows_of(start), budget, 1)


def by_complete(start, budget):
    return CompleteSearch(layout_of(start), rows_of(start), budget).search()


def with_short_row(start, rng):
    """The position with a few cards taken from under its columns, to be dealt last."""
    columns, hidden, stock = list(start.columns), list(start.hidden), start.stock
    for i in rng.sample(range(len(columns)), rng.randrange(1, len(columns))):
        stock = columns[i][:1] + stock
        columns[i], hidden[i] = columns[i][1:], max(0, hidden[i] - 1)
    changed = Position(start.rules, tuple(columns), tuple(hidden), (), stock, (), start.foundations)
    return settle(changed, range(len(columns)))


@pytest.mark.parametrize("game", SPIDERS)
def test_fresh_deals_are_won_by_lines_that_a_person_can_follow(game):
    results = [solve(deal(find_rules(game), number), max_states=60_000) for number in (1, 2, 3)]
    assert [result.verdict for result in results] == ["winnable"] * 3
    assert sorted(len(result.line) for result in results)[1] <= 190


@pytest.mark.parametrize(("game", "number"), [("spider2", 7), ("spiderette", 1)])
def test_the_same_deal_gives_the_same_line(game, number):
    start = deal(find_rules(game), number)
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
@pytest.mark.parametrize("method", [search, by_complete])
def test_odd_positions_are_won(columns, stock, method):
    start = position("spider1", columns, stock=stock)
    line = finish(method(start, Budget(50_000)))
    assert replay(start, line).is_won()


@pytest.mark.parametrize("method", [by_finder, by_complete])
def test_the_last_deal_can_be_the_winning_move(method):
    start = position("spider1", " | ".join([f"KS {QUEEN_DOWN[:-3]}"] * 2), stock="AS AS")
    start.rules, start.columns = miniature(start.rules, 2), start.columns[:2]
    assert finish(method(start, Budget(1000))) == [DEAL]


def test_too_few_cards_to_fill_the_columns_is_lost_at_once():
    start = position("spider1", "KS | QS | JS", stock="TS 9S 8S 7S 6S 5S 4S 3S 2S AS")
    assert solve(start, max_states=5000).verdict == "unwinnable"
    assert finish(by_complete(start, Budget(5000))) is LOST


def test_an_empty_table_is_not_a_win_while_stock_remains():
    start = position("spider1", f"KS | {QUEEN_DOWN}", stock=f"KS {QUEEN_DOWN}")
    line = solve(start, max_states=50_000).line
    assert line.count(DEAL) == 2
    assert finish(by_complete(start, Budget(50_000))).count(DEAL) == 2


@pytest.mark.parametrize("game", SPIDERS)
@pytest.mark.parametrize(("width", "sizes"), [(5, [13, 26]), (10, [65])])
def test_each_search_agrees_with_trying_every_legal_move(game, width, sizes):
    rules = miniature(find_rules(game), width)
    sizes = [min(size, rules.cards) for size in sizes]
    verdicts = set()
    for start, winnable in islice(
        judged_endgames(rules, "spider", sizes, 200), 20 if width < 10 else 3
    ):
        verdicts.add(winnable)
        proved = finish(by_complete(start, Budget(100_000)))
        assert replay(start, proved).is_won() if winnable else proved is LOST
        found = finish(by_finder(start, Budget(3000)))
        assert found is GAVE_UP or replay(start, found).is_won()
    assert False in verdicts
    assert True in verdicts or width == 10


@pytest.mark.parametrize("width", [3, 4, 5])
def test_the_complete_search_agrees_with_it_when_the_last_deal_is_short(width):
    rules, rng = miniature(find_rules("spiderette"), width), Random(width)
    verdicts = []
    for _ in range(40):
        start = with_short_row(endgame(rules, rng, 13), rng)
        if (winnable := can_win(start, 300)) is not None:
            verdicts.append(winnable)
            proved = finish(by_complete(start, Budget(100_000)))
            assert replay(start, proved).is_won() if winnable else proved is LOST
    assert min(verdicts.count(True), verdicts.count(False)) >= 3


def test_a_fresh_deal_of_one_deck_can_be_proved_lost():
    start = deal(find_rules("spiderette"), 50103)
    assert solve(start, max_states=5000).verdict == "unwinnable"
    assert can_win(start, 20_000) is False


def test_a_search_that_is_too_narrow_is_widened_until_it_wins():
    start = deal(find_rules("spider1"), 1)
    for move in solve(start, max_states=5000).line:
        start = play(start, move) if start.stock else start
    line = finish(find_win(layout_of(start), [], Budget(5000), scale=0.001))
    assert replay(start, line).is_won()


@pytest.mark.parametrize("states", [1, 100, 2000])
@pytest.mark.parametrize(("game", "number"), HARD)
def test_a_spent_budget_means_unknown(game, number, states):
    result = solve(deal(find_rules(game), number), max_states=states)
    assert result.verdict == "unknown"
    assert states <= result.states <= states + 40


@pytest.mark.parametrize(("game", "number"), HARD)
def test_running_out_of_memory_gives_up_and_hands_it_all_back(game, number):
    budget = Budget(memory_mb=0)
    assert finish(search(deal(find_rules(game), number), budget)) is GAVE_UP
    assert budget.free_bytes == 0


@pytest.mark.parametrize(("game", "number"), [("spider4", 4), ("spiderette", 50001)])
def test_the_search_pauses_often(game, number):
    budget = Budget(8000)
    pauses = [0, *(budget.states for _ in search(deal(find_rules(game), number), budget))]
    assert max(after - before for before, after in zip(pauses, pauses[1:])) <= 80


@pytest.mark.parametrize(
    ("columns", "stock"),
    [
        pytest.param(
            "#QD #KD #2H 8C 7D 6D QH | #JH #6C #4S #9C #4C 3C 5S 4D 3D 2D AD 7D"
            " | #8S #2S #TS #5D KD 2S | #TH #2D #2H #3S #KS 8D AS 7H | #JC #TC #AH #3H 8C KC QC 5H"
            " | #4H #TH #KH #QS TD 6D 5C 9D 8D 7H 6H 5H 2C | #JD #7C #2C #AC 3C 8S KS QS 6S"
            " | #3D #3H #7S #JD 5D JS TD AC | QC 4S | #4C #9H #9S #7C TC TS 9S 8H 7S 6S KH",
            "6H AH JS 4H 4D JC 9H AD QH 8H AS 3S 6C 5C QD 9D 5S JH KC 9C",
            id="two deals to come",
        ),
        pytest.param(
            "#2S #4D #6D #7D TH 2D AS 8H 7H 6D 2H AH 3D | #5D #4H #9S 5C 4H 8C 7C 6C 5H"
            " | #4D #4S 6S 5S 8H 7S 6S KH QS JS 4C 2S | #QS #3D #7D #TS 3S 5H KS 2D AD QH"
            " | #9C #5C #3C TC JC TH KC QC JH 8D 7C | #4C #KD QH JS TS 9S 8S 9H"
            " | #7H #KH #3H #9D 8C 7S 2C AD AH 6C | #9H #5S #6H #JH 5D 4S 3S KC 2C AC QC"
            " | #2H #JD #9C #TD QD JC TC 3C | #6H #3H #AC #KS AS KD QD JD TD 9D 8D 8S",
            "",
            id="no stock",
        ),
    ],
)
def test_a_jammed_table_is_won_without_trying_every_combination_of_shifts(columns, stock):
    start = position("spider4", columns, stock=stock)
    assert solve(start, max_states=40_000).verdict == "winnable"


def test_the_complete_search_wins_a_table_on_which_the_finder_fails():
    columns = (
        "#JH #QC 9S 8C 3H | #4D #3D #8S 5S 4S KD QD JS TS QS | #2D #6S #TC #5D KC QH JS TS 2H AD 6S"
        " | #KS #9C #AH #5D #4S AC 8D 7S 6H 9D | #7C #6C 7H 4D 3C AH KH QH JH 7H | #5C 6H 4C"
        " | #2S #3S #JD #5S AS JC 9C | #7D #TH #KD #AD 3D 2D AC QD TH 9H 9H 8C KS"
        " | #7S #8S #4H #KC TD 9D 8D 7D TD 5H 4C KH 9S | #5H #6D #JD #3H 5C 4H 3S 2S AS QC 6C 3C"
    )
    start = position("spider4", columns, stock="8H 2H TC QS 2C 7C JC 6D 2C 8H")
    assert finish(by_finder(start, Budget(70_000))) is GAVE_UP
    assert solve(start, max_states=70_000).verdict == "winnable"


def test_a_win_is_found_though_the_two_searches_do_not_fit_in_memory_together():
    columns = (
        "#7H #8C #TS KH 2D | #JD #QD #8D #7S #TH 6C 5D 4H KD 9S | #TD #AH #7D #9D TH JC 7C 6D 3D 4D"
        " | #9H #QC #QC 2C 3C 5C 4C 3H 2S 8D 3H | #QS #4S 2D AD 9C 8H 6D"
        " | #AS #7S #4D #6C 5S JS 3S 2C AC JH | #AH #5C #6H KC 7C 7H 6S 5S 5H 9H"
        " | #2H #9C #6H #AC KS QH JD TD 9D KD TC 9S 8S 5H | #TC #5D #7D KS QH 3C JS KC KH"
        " | #4C #AD #3D #2H 2S JH AS QD"
    )
    start = position("spider4", columns, stock="4S QS 8S 8H 8C JC 3S 4H 6S TS")
    assert solve(start, memory_mb=10).verdict == "winnable"


def test_an_easy_deal_is_won_by_the_quick_attempt():
    assert solve(deal(find_rules("spider2"), 1), max_states=600).verdict == "winnable"
