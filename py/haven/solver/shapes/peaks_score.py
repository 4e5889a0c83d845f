"""The win of TriPeaks that scores most, by a beam with a layer for each card of the stock.

Every win takes the same summits, so only streaks and turns count. A turn ends the streak and
covers the waste, so of the lines that come to it with the same places, the best stands for all.
"""

from collections.abc import Sequence
from itertools import takewhile
from typing import Any

from haven.engine.cards import KING, UNSEEN, rank_of
from haven.engine.move import DEAL, PLACES, Move
from haven.engine.points import TURN_COSTS, tally_streaks
from haven.engine.position import Position
from haven.engine.rules import PEAKS
from haven.fair.decision import Work
from haven.fair.shapes.places import NEIGHBOURS, free_places, occupied, ranks_of
from haven.solver.core import Budget

_FREE, _LINK = 5, 10  # the points promised by a free card, and by two cards one rank apart
_BATCH = 256  # states between pauses
_TAKES = [Move(place, "w") for place in PLACES]

_Way = tuple[Any, ...]  # empty, or the way before a move and that move
_Layer = dict[int, tuple[int, _Way]]  # by places: the most points, and the way to them


def worth(position: Position, line: Sequence[Move], streak: int) -> int:
    return tally_streaks(line, streak)[0]


def best_win(
    position: Position, line: list[Move], budget: Budget, streak: int, enough: float
) -> Work[list[Move]]:
    """Each layer has an equal share of the states that are left. With enough, it is exact.

    It turns no unseen card of the stock.
    """
    beam = _Beam(position, line, budget, streak)
    stock = takewhile(lambda card: card != UNSEEN, reversed(position.stock))
    tops = [rank_of(position.waste[-1]) if position.waste else 0, *map(rank_of, stock)]
    known = _places_at_turns(position, line)
    layer: _Layer = {known[0]: (0, ())}
    for turns, top in enumerate(tops):
        limit = None
        if budget.max_states is not None:
            limit = budget.states + (budget.max_states - budget.states) // (len(tops) - turns)
        order = yield from beam.in_order(layer, known[turns : turns + 1])
        layer = yield from beam.play(layer, order, top, 0 if turns else streak, limit)
        if beam.points >= enough:
            break
    return beam.line


def _places_at_turns(position: Position, line: list[Move]) -> list[int]:
    """At the start of a line, and after each of its turns."""
    places = occupied(position)
    found = [places]
    for move in line:
        if move == DEAL:
            found.append(places)
        else:
            places ^= 1 << PLACES.index(move.source)
    return found


class _Beam:
    """`line` is the best win so far, and `points` its worth."""

    def __init__(self, position: Position, line: list[Move], budget: Budget, streak: int) -> None:
        self.line, self.points = line, worth(position, line, streak)
        self._budget, self._ranks = budget, ranks_of(position)
        self._by_rank = [
            sum(1 << place for place, each in enumerate(self._ranks) if each == rank)
            for rank in range(1, KING + 1)
        ]
        self._promises: dict[int, int] = {}

    def in_order(self, layer: _Layer, known: list[int]) -> Work[list[int]]:
        """The `known` win's places, then the best for each number of cards, then the second best.

        So a line that saves its cards for one long streak is not crowded out by those that score
        early, and the known win can be bettered in part where the beam finds no other.
        """
        by_size: dict[int, list[tuple[int, int]]] = {}
        for count, (places, (points, _)) in enumerate(layer.items(), 1):
            size = places.bit_count()
            # At best, all that is left goes in one streak.
            if places not in known and points + size * (size + 1) // 2 >= self.points:
                by_size.setdefault(size, []).append((-points - self._promise(places), places))
            if count % _BATCH == 0:
                yield
        ranked = [
            (rank, size, places)
            for size, tables in by_size.items()
            for rank, (_, places) in enumerate(sorted(tables))
        ]
        return [it for it in known if it in layer] + [places for *_, places in sorted(ranked)]

    def play(
        self, layer: _Layer, order: list[int], top: int, streak: int, limit: int | None
    ) -> Work[_Layer]:
        """Every streak on a card of rank `top`, from each of `order` until the states are `limit`.

        It gives the layer after the next turn.
        """
        budget, ranks = self._budget, self._ranks
        onward: _Layer = {}
        met: dict[tuple[int, int, int], int] = {}
        for start in order:
            waiting = [(start, top, streak, *layer[start])]
            while waiting and not budget.spent:
                places, last, length, points, way = waiting.pop()
                budget.states += 1
                if not places:
                    self._offer(points, way)
                    continue
                if places not in onward or onward[places][0] < points - TURN_COSTS:
                    onward[places] = points - TURN_COSTS, (way, DEAL)
                fitting, length = NEIGHBOURS[last], length + 1
                points += length
                for place in free_places(PEAKS, places):
                    if ranks[place] in fitting:
                        state = places ^ 1 << place, ranks[place], length
                        if met.get(state, points - 1) < points:
                            met[state] = points
                            waiting.append((*state, points, (way, _TAKES[place])))
                if budget.states % _BATCH == 0:
                    yield
            if limit is not None and budget.states >= limit:
                break
        return onward

    def _promise(self, places: int) -> int:
        """It only orders tables of one size."""
        promise = self._promises.get(places)
        if promise is None:
            counts = [(places & mask).bit_count() for mask in self._by_rank]
            links = sum(map(min, counts, counts[1:] + counts[:1]))
            promise = _FREE * len(free_places(PEAKS, places)) + _LINK * links
            self._promises[places] = promise
        return promise

    def _offer(self, points: int, way: _Way) -> None:
        if points < self.points:
            return
        line = []
        while way:
            way, move = way
            line.append(move)
        if points > self.points or len(line) < len(self.line):
            self.line, self.points = line[::-1], points
