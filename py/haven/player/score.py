"""The scores that Windows made familiar, for Klondike (standard, untimed) and Spider."""

from __future__ import annotations

from typing import TYPE_CHECKING

from haven.engine.moves import DEAL, play
from haven.engine.rules import KLONDIKE, SPIDER

if TYPE_CHECKING:
    from haven.engine.moves import Move
    from haven.engine.position import Position
    from haven.engine.rules import Rules
    from haven.player.history import History
    from haven.player.statistics import Statistics

_FREE_PASSES_IN_DRAW_THREE = 3


def score(history: History, index: int) -> int | None:
    """The score at an entry; None in a game that has no score."""
    position = history.entries[index].position
    if position.rules.family == SPIDER:
        return _spider_score(index, position.cards_home())
    if position.rules.family != KLONDIKE:
        return None
    known = index
    while known > 0 and history.entries[known].score is None:
        known -= 1
    tally = history.entries[known].score or (0, 0)
    for at in range(known + 1, index + 1):
        position = history.entries[at - 1].position
        for move in history.entries[at].moves():
            after = play(position, move)
            tally = _klondike_tally(tally, position, move, after)
            position = after
        history.entries[at].score = tally
    return tally[0]


def score_to_store(history: History) -> int:
    """Or -1. A win's score in Spider follows from its moves, also in the oldest results."""
    is_klondike = history.position.rules.family == KLONDIKE
    return score(history, history.cursor) or 0 if is_klondike else -1


def best_score(rules: Rules, statistics: Statistics) -> int | None:
    if rules.family == SPIDER and statistics.totals["won"]:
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
