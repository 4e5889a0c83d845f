from itertools import islice
from random import Random

import pytest

from haven.engine.deal import deal
from haven.engine.moves import DEAL, legal_moves, play
from haven.engine.rules import VARIANTS, find_rules
from haven.engine.view import View
from haven.solver.core import Budget
from haven.solver.solve import solve
from haven.solver.spider.columns import Columns
from haven.solver.spider.complete import CompleteSearch
from haven.solver.spider.digging import stays_face_down
from haven.solver.spider.heuristic import BEFORE_A_DEAL
from haven.solver.spider.layout import layout_of, rows_of
from haven.solver.spider.relaxation import Relaxation
from tests.solver.endgames import can_win, endgame, judged_endgames, miniature, narrowed, settled
from tests.support.positions import position as written

SPIDERS = [rules.id for rules in VARIANTS if rules.whole_runs_home]


def winning_game(game, number):
    position = deal(find_rules(game), number)
    for move in solve(position, max_states=60_000).line:
        yield position
        position = play(position, move)
    assert position.is_won()


def buried(position):
    return settled(Relaxation(Budget()).is_lost, layout_of(position))


@pytest.mark.parametrize("game", SPIDERS)
def test_the_complete_search_makes_the_engines_moves(game):
    for position in winning_game(game, 1):
        search = CompleteSearch(layout_of(position), rows_of(position), Budget())
        stage, cards = search._stages[-1], search._columns.cards
        if search._move(stage, *stage.pop()):
            continue
        # Columns that get no more cards may stand in any order.
        kept = len(stage.row)

        def arranged(layout, kept=kept):
            return (*layout[:kept], *sorted(layout[kept:]))

        tables = [waiting[2] for group in stage.groups.values() for waiting in group]
        ours = {arranged([cards[column] for column in table]) for table in tables}
        moves = [move for move in legal_moves(position) if move != DEAL]
        engines = {arranged(layout_of(play(position, move))) for move in moves}
        assert ours == engines - {arranged(layout_of(position))}


def test_a_changed_column_is_described_as_if_met_afresh():
    def described(columns, n):
        parts = columns.cards, columns.breaks, columns.links, columns.top, columns.run
        return round(columns.cost[n], 6), [part[n] for part in parts]

    def table():
        return Columns(BEFORE_A_DEAL, Random(0), placed=True, coarse=True)

    for position in winning_game("spider2", 1):
        for move in legal_moves(position):
            if move == DEAL:
                continue
            i, j = int(move.source[1:]), int(move.target[1:])
            before, after = layout_of(position), layout_of(play(position, move))
            columns, fresh = table(), table()
            rest = columns.rest(columns.number(before[i], i), move.count)
            landed = columns.join(columns.number(before[j], j), before[i][-move.count :])
            assert described(columns, rest) == described(fresh, fresh.number(after[i], i))
            assert described(columns, landed) == described(fresh, fresh.number(after[j], j))


@pytest.mark.parametrize("game", SPIDERS)
def test_no_table_on_the_way_to_a_win_is_buried(game):
    stockless = [p for number in (1, 2, 3) for p in winning_game(game, number) if not p.stock]
    assert stockless
    relaxation = Relaxation(Budget())  # The tables share it, as those of one search do.
    assert not any(settled(relaxation.is_lost, layout_of(each)) for each in stockless)


@pytest.mark.parametrize("game", SPIDERS)
def test_only_lost_endgames_are_buried_and_most_of_them_are(game):
    endgames = judged_endgames(miniature(find_rules(game), 5), "buried", [13, 26, 26], 400)
    judged = list(islice(((p, won) for p, won in endgames if not p.stock), 60))
    won = [buried(position) for position, winnable in judged if winnable]
    lost = [buried(position) for position, winnable in judged if not winnable]
    assert len(won) >= 10
    assert not any(won)
    assert sum(lost) > len(lost) / 2


def can_turn_a_card(start):
    seen, queue = {layout_of(start)}, [start]
    for table in queue:
        for after in (play(table, move) for move in legal_moves(table)):
            if sum(after.hidden) < sum(start.hidden):
                return True
            if layout_of(after) not in seen:
                seen.add(layout_of(after))
                queue.append(after)
    return False


@pytest.mark.parametrize("game", SPIDERS)
def test_cards_are_said_to_stay_face_down_only_when_they_do_and_mostly_then(game):
    rules, random = miniature(find_rules(game), 5), Random(game)
    said = {True: [], False: []}
    for position in (endgame(rules, random, 26) for _ in range(600)):
        if any(position.hidden) and not position.stock:
            stays = stays_face_down(layout_of(View(position).table))
            said[can_turn_a_card(position)].append(stays)
    assert len(said[True]) >= 10
    assert not any(said[True])
    assert sum(said[False]) > 0.8 * len(said[False])


def test_a_table_is_buried_when_cards_of_the_wrong_suit_would_have_to_be_carried():
    start = written(
        "spider2",
        "#2S #7H #AH 2H TH | #5S #4S QS JS | #8S #5H #QH TS"
        " | #3H #3S #JH #6H #6S 9H | #4H #AS #8H #KH #9S #7S KS",
    )
    assert buried(narrowed(start, 5))
    assert can_win(narrowed(start, 5), 3000) is False
