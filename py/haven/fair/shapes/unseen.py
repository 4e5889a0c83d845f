"""What a view may leave open: which of its unseen cards are still in play, and the streak."""

from random import Random

from haven.engine.cards import KING, UNSEEN, rank_of
from haven.engine.position import Position
from haven.engine.rules import PYRAMID
from haven.engine.shapes import are_neighbours
from haven.engine.view import View

_GUESSES = 12


def count_unseen(table: Position) -> int:
    """In the places and the stock."""
    return table.stock.count(UNSEEN) + table.columns.count((UNSEEN,))


def likely_streak(table: Position) -> int:
    """The cards on top of the waste that could have been played there, each on the one before.

    A view does not say which were turned, so this is too long if the stock gave a neighbour.
    """
    waste, streak = table.waste, 0
    most = min(len(waste) - 1, table.columns.count(()))
    while streak < most and are_neighbours(waste[-1 - streak], waste[-2 - streak]):
        streak += 1
    return streak


def ranks_in_play(view: View) -> list[list[int]]:
    """Their ranks: one list if every card that has left play is known, or else fixed guesses."""
    ranks, count = [rank_of(card) for card in view.unseen], count_unseen(view.table)
    if len(ranks) == count:
        return [ranks]
    guesses = []
    for seed in range(_GUESSES):
        random = Random(seed)
        guess = sorted(ranks, key=lambda _: random.random())
        if view.table.rules.shape == PYRAMID:
            _drop_pairs(guess, count)
        guesses.append(guess[:count])
    return guesses


def _drop_pairs(ranks: list[int], count: int) -> None:
    """Down to `count`, if it can be done. What has left a pyramid is pairs and kings."""
    for rank in list(ranks):
        gone = [rank] if rank == KING else [rank, KING - rank]
        rest = len(ranks) - len(gone)
        is_last_king = rank == KING and ranks.count(KING) == 1
        leaves_odd = is_last_king and (rest - count) % 2
        if rest >= count and not leaves_odd and all(each in ranks for each in gone):
            for each in gone:
                ranks.remove(each)
