"""Pyramid. The talon is the waste and then the stock, whose order no move changes.

A table is a state of the relaxation, and above it a bit for each card still in the talon. Its
clock is the pass, and how many of those cards are in the waste.
"""

from collections.abc import Generator, Iterator

from haven.engine.autoplay import autoplay
from haven.engine.cards import KING, rank_of
from haven.engine.move import Move
from haven.engine.moves import play, shape_of
from haven.engine.position import Position
from haven.engine.rules import PYRAMID
from haven.fair.shapes.places import EVERY_PLACE, free_places, occupied, ranks_of
from haven.fair.shapes.pyramid_relaxation import SHIFT, STATE_BITS, Relaxation
from haven.solver.core import WON, Budget, Failure, Search, Shortest
from haven.solver.relaxed_search import RelaxedSearch
from haven.solver.shapes.clock import CLOCK_BITS, LATEST, Child, earliest_first
from haven.solver.shapes.fewest import fewest_moves
from haven.solver.shapes.pyramid_length import PyramidGame
from haven.solver.support import Support

SUPPORT: Support = {"shape": [PYRAMID], "draw": [1], "passes": range(1, 10)}

_CARD, _DEAL = 20, 10  # the cost of a card in its place, and of one dealt
_VARIETY = 4
_URGENT_DEAL, _URGENT_VARIETY = 40, 30  # in their place, where the passes are to be few

_PASS = 64  # on the clock
_RELAXED = (1 << STATE_BITS) - 1


def search(position: Position, budget: Budget, passes: int = 0) -> Search:
    """With `passes`, only for a win within so many, the current one included."""
    talon = [card for card in (*position.waste, *reversed(position.stock)) if rank_of(card) != KING]
    ranks = [rank_of(card) for card in talon]
    relaxation = Relaxation(ranks_of(position))
    start = relaxation.state(occupied(position), ranks)
    if not start & EVERY_PLACE:
        return _to_line(position, talon, [])
    turned = sum(rank_of(card) != KING for card in position.waste)
    root = ((1 << len(talon)) - 1 << STATE_BITS | start) << CLOCK_BITS | turned
    toll, variety = (_URGENT_DEAL, _URGENT_VARIETY) if passes else (_DEAL, _VARIETY)
    moves = _Moves(relaxation, ranks, passes or _passes_left(position), toll)
    relaxed = RelaxedSearch(relaxation.children, budget, per_state=4, state_bytes=100)

    def is_lost(state: int) -> bool | None:
        return relaxed.is_lost(state >> CLOCK_BITS & _RELAXED)

    path = yield from earliest_first(root, moves.children, budget, variety, is_lost)
    yield from relaxed.release()
    return path if isinstance(path, Failure) else _to_line(position, talon, path)


def shortest(
    position: Position, best: Shortest, budget: Budget, passes: int = 0
) -> Generator[None, None, None]:
    """With `passes`, as in `search`. The bound then holds only for such wins."""
    game = PyramidGame(position, budget, passes or _passes_left(position))
    yield from fewest_moves(game, best, budget)
    game.release()


def _passes_left(position: Position) -> int:
    return position.rules.passes - position.redeals


class _Moves:
    """A move removes a pair, after the fewest deals that bring it up."""

    def __init__(self, relaxation: Relaxation, talon: list[int], passes: int, toll: int) -> None:
        self._relaxation, self._end, self._toll = relaxation, passes * _PASS, toll
        self._talon = [(1 << STATE_BITS + i, rank) for i, rank in enumerate(talon)]

    def children(self, state: int) -> Iterator[Child]:
        table, clock = state >> CLOCK_BITS, state & LATEST
        pairs, singles = self._relaxation.removals(table & EVERY_PLACE)
        steps = [(table - taken, clock, 0) for taken in pairs]
        cards = [card for card in self._talon if table & card[0]]
        turned, wanted = clock % _PASS, dict(singles)
        last_bit = last_rank = 0
        for at, (bit, rank) in enumerate(cards):
            # A card is free on the stock or on the waste, and either way leaves the same talon.
            if rank in wanted:
                then, deals = clock - turned + at, max(at - turned, 0)
                if at < turned - 1:
                    then, deals = then + _PASS, len(cards) - turned + at
                steps += [(table - bit - taken, then, deals) for it, taken in singles if it == rank]
            if rank + last_rank == KING:
                then, deals = clock - turned + at - 1, at - turned
                if at < turned:
                    then, deals = then + _PASS, deals + len(cards)
                taken = bit + last_bit + (1 << SHIFT[rank]) + (1 << SHIFT[last_rank])
                steps.append((table - taken, then, deals))
            last_bit, last_rank = bit, rank
        for child, then, deals in steps:
            if then < self._end:
                left = (child & EVERY_PLACE).bit_count()
                yield child << CLOCK_BITS | then, _CARD * left or WON, self._toll * deals, left


def _to_line(position: Position, talon: list[int], path: list[int]) -> list[Move]:
    """Each king goes as soon as it is free."""
    shape = shape_of(position.rules)
    line, position = autoplay(position)
    for before, after in zip(path, path[1:]):
        gone, places = (before ^ after) >> CLOCK_BITS, before >> CLOCK_BITS & EVERY_PLACE
        cards = [position.columns[at][0] for at in free_places(PYRAMID, places) if gone >> at & 1]
        cards += [card for i, card in enumerate(talon) if gone >> STATE_BITS + i & 1]
        while move := shape.toward(position, cards[0], cards[1]):
            kings, position = autoplay(play(position, move))
            line += [move, *kings]
    while line[-1].source in ("s", "w"):  # kings that came up after the win
        line.pop()
    return line
