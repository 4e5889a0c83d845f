"""The scores that players know, by `Rules.scoring`. docs/scores.md states them."""

from haven.engine.moves import DEAL, Move, play
from haven.engine.points import tally_streaks
from haven.engine.position import Position
from haven.engine.rules import KLONDIKE, PEAKS, PYRAMID, SPIDER, THRIFT, VEGAS, Rules
from haven.storage.history import History
from haven.storage.statistics import Statistics

CARD_PAYS = 5  # in Vegas
_FREE_PASSES_IN_DRAW_THREE = 3
_PYRAMID_BONUS = (50, 35, 20)  # for a win in each pass
_SUMMITS = 3  # the first places of TriPeaks


def score(history: History, index: int) -> int | None:
    """The score at an entry; None in a game that has no score."""
    position = history.entries[index].position
    scoring = position.rules.scoring
    if scoring == SPIDER:
        return _spider_score(index, position.cards_home())
    if scoring == THRIFT:
        turned = sum(history.entries[0].position.hidden) - sum(position.hidden)
        earned = 100 + 10 * position.cards_home() + 5 * turned
        return max(0, earned - 2 * history.table_moves_at(index))
    if scoring == VEGAS:
        return CARD_PAYS * position.cards_home() - position.rules.cards
    if scoring == PYRAMID:
        left = sum(map(len, position.columns))
        return -left if left else _PYRAMID_BONUS[position.redeals]
    if not scoring:
        return None
    count = _peaks_tally if scoring == PEAKS else _klondike_tally
    known = index
    while known > 0 and history.entries[known].score is None:
        known -= 1
    tally = history.entries[known].score or (0, 0)
    for at in range(known + 1, index + 1):
        position = history.entries[at - 1].position
        for move in history.entries[at].moves():
            after = play(position, move)
            tally = count(tally, position, move, after)
            position = after
        history.entries[at].score = tally
    return tally[0]


def cards_left(position: Position) -> int:
    """That stand between a table and its win."""
    if position.rules.won_when_cleared:
        return sum(map(len, position.columns))
    return position.rules.cards - position.cards_home()


def score_to_store(history: History) -> int:
    """Or -1. A win's score in Spider follows from its moves, also in the oldest results."""
    stored = history.position.rules.scoring in (KLONDIKE, THRIFT, PYRAMID, PEAKS)
    return score(history, history.cursor) or 0 if stored else -1


def has_best_score(rules: Rules) -> bool:
    """Every win in Vegas pays the same."""
    return rules.scoring not in ("", VEGAS)


def best_score(rules: Rules, statistics: Statistics) -> int | None:
    if rules.scoring == SPIDER and statistics.totals["won"]:
        return _spider_score(statistics.totals["fewest_moves"], rules.cards)
    return statistics.best_score if statistics.best_score >= 0 else None


def _spider_score(moves: int, cards_home: int) -> int:
    return max(0, 500 - moves + 100 * (cards_home // 13))


def _klondike_tally(
    tally: tuple[int, int], before: Position, move: Move, after: Position
) -> tuple[int, int]:
    """Points, and finished passes through the stock, after one more move."""
    points, passes = tally
    if move == DEAL:
        if not before.stock:
            passes += 1
            if before.rules.draw == 1:
                points -= 100
            elif passes >= _FREE_PASSES_IN_DRAW_THREE:
                points -= 20
    elif move.target == "f":
        points += 10
    elif move.source == "w":
        points += 5
    elif move.source[0] == "f":
        points -= 15
    points += 5 * (sum(before.hidden) - sum(after.hidden))
    return max(0, points), passes


def _peaks_tally(
    tally: tuple[int, int], before: Position, move: Move, after: Position
) -> tuple[int, int]:
    """Points, and the cards played since the stock was turned, after one more move."""
    points, streak = tally_streaks([move], tally[1])
    summit = before.columns[:_SUMMITS] != after.columns[:_SUMMITS]
    return tally[0] + points + 15 * (summit + after.is_won()), streak
