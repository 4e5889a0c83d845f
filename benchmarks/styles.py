"""Simulated players who make a person's kinds of mistake. None of them knows the named ideas."""

from collections.abc import Callable, Iterator
from random import Random

from haven.engine.dead_end import arrangement
from haven.engine.moves import DEAL, Move, legal_moves, play
from haven.engine.plan import finish
from haven.engine.position import Position
from haven.engine.view import View
from haven.fair.player import think
from haven.solver.novice import preferences
from haven.solver.searches import SEARCHES
from haven.solver.solve import solve

_MOST_MOVES = 400
_LAPSES = 0.12  # of the nearly right player's moves
_LAPSE = 3  # moves, at most
_SOLVER_STATES = 8000

Style = Callable[[Position, Random], Iterator[Move]]
_Ranking = Callable[[Position, Random], list[Move]]


def novice(start: Position, random: Random) -> Iterator[Move]:
    """The player that grades the pools."""
    return _by_ranking(start, random, preferences)


def greedy(start: Position, random: Random) -> Iterator[Move]:
    """Takes whatever pays at once: a card home, then one turned. It does little else."""
    return _by_ranking(start, random, _grabs)


def nearly_right(position: Position, random: Random) -> Iterator[Move]:
    """The coach's player, with lapses in which it plays like the novice."""
    seen, line, made = set(position.waste), list[Move](), 0
    while made < _MOST_MOVES and not position.is_won():
        if random.random() < _LAPSES and (lapse := _lapse(position, random)):
            moves, line = lapse, []
        else:
            line = line or _right_line(position, seen)
            if not line:
                return
            moves = [line.pop(0)]
        for move in moves:
            position, made = play(position, move), made + 1
            seen.update(position.waste)
            yield move


STYLES: dict[str, Style] = {"novice": novice, "greedy": greedy, "nearly right": nearly_right}


def _right_line(position: Position, seen: set[int]) -> list[Move]:
    """A short win in a game with cells, and elsewhere the fair player's next moves."""
    if position.rules.cells:
        return solve(position, max_states=_SOLVER_STATES, shortest=True).line
    return list(finish(think(View(position, seen), SEARCHES)).line)


def _lapse(position: Position, random: Random) -> list[Move]:
    return [move for _, move in zip(range(random.randint(1, _LAPSE)), novice(position, random))]


def _grabs(position: Position, random: Random) -> list[Move]:
    def payoff(move: Move) -> tuple[int, int, bool]:
        after = play(position, move)
        home = after.cards_home() - position.cards_home()
        return home, sum(position.hidden) - sum(after.hidden), move.source == "w"

    paying = [move for move in legal_moves(position) if move != DEAL and payoff(move) > (0, 0, 0)]
    random.shuffle(paying)
    rest = preferences(position, random)
    if DEAL in rest and random.random() < 1 / 2:
        rest.insert(0, DEAL)
    return sorted(paying, key=payoff, reverse=True) + rest


def _by_ranking(position: Position, random: Random, ranking: _Ranking) -> Iterator[Move]:
    """The first move of each ranking that leads to no earlier table."""
    met = {_known_again(position)}
    for _ in range(_MOST_MOVES):
        moves = [] if position.is_won() else ranking(position, random)
        move = next((it for it in moves if _known_again(play(position, it)) not in met), None)
        if move is None:
            return
        position = play(position, move)
        met.add(_known_again(position))
        yield move


def _known_again(position: Position) -> object:
    return arrangement(position), len(position.stock), position.redeals
