"""The whole review of one game: where it was lost and why, its waste, and its narrow places."""

from collections.abc import Generator, Sequence
from itertools import accumulate

from haven.engine.moves import Move, replay
from haven.engine.position import Position
from haven.ideas.why import Why
from haven.solver.cells.shortest import shortest
from haven.solver.core import Budget, Shortest
from haven.solver.review.lengths import Lengths
from haven.solver.review.narrow_places import NarrowPlaces
from haven.solver.review.reasons import kept_to, why_losing, why_wasteful
from haven.solver.solve import solve_in_slices

_VERDICT_STATES = 100_000
_ENDING_STATES = 6000
_NEWS_EVERY = 12  # positions


class Study:
    """A step is a player's action with the automatic moves that it set off.

    `run` fills in the fields, and yields True when enough is new to be worth showing.
    """

    def __init__(self, start: Position, steps: Sequence[list[Move]], *, by_card: bool) -> None:
        self._steps, self._by_card = steps, by_card
        self._path = list(accumulate(steps, replay, initial=start))
        self.safe = -1  # the last position known to be winnable
        self.lost: int | None = None  # the first known to be lost
        self._ending: list[Move] = []
        self.lengths: Lengths | None = None  # unless no position is known to be winnable
        self.narrow: dict[int, tuple[int, int]] = {}
        self.whys: dict[int, Why] = {}  # by the position before a step that wasted or lost
        self._explained: dict[int, list[list[Move]]] = {}  # the wins that each why was read from
        self.followed: list[str] = []  # an id for each time that an idea was kept to
        self.progress = 0.0

    def know(self, safe: int, ending: list[Move], lost: int | None) -> None:
        """In place of `decide`."""
        self.safe, self._ending, self.lost = safe, ending, lost

    def decide(self) -> Generator[None, None, None]:
        """By bisection, from the end. A position that the solver cannot decide is gone past."""
        end = len(self._path)
        at = end - 1
        while at > self.safe:
            result = yield from solve_in_slices(self._path[at], _VERDICT_STATES)
            if result.verdict == "winnable":
                self.safe, self._ending = at, result.line
            else:
                end, self.lost = at, at if result.verdict == "unwinnable" else self.lost
            at = (self.safe + end) // 2

    def run(self, states: int, known: list[Move]) -> Generator[bool | None, None, None]:
        """`known` is the win from the start that the game is measured by, or empty."""
        if self.safe < 0:
            return
        path, steps = self._path[: self.safe + 1], self._steps[: self.safe]
        ending, budget = Shortest(self._ending), Budget(states)
        yield from shortest(path[-1], ending, Budget(_ENDING_STATES))
        self.lengths = lengths = Lengths(path, steps, ending.line, budget, by_card=self._by_card)
        yield from lengths.measure_by(known)
        while lengths.first:
            yield from lengths.step_back()
            self.progress = 0.2 * (1 - lengths.first / len(path))
            yield lengths.first == 0 or (len(path) - lengths.first) % _NEWS_EVERY == 0
        yield from self._refine(lengths, 0)  # which only carries each win on to the next position
        yield from self._explain(lengths)
        yield True
        yield from self._refine(lengths, int(0.2 * (states - budget.states)))
        yield from self._explain(lengths)
        yield True
        yield from self._find_narrow_places()
        yield from self._refine(lengths, states - budget.states)
        yield from self._explain(lengths)
        yield from self._find_followed(lengths)

    def _explain(self, lengths: Lengths) -> Generator[None, None, None]:
        """Afresh wherever a shorter win has been found."""
        for at, step in enumerate(self._blamable()):
            wins = lengths.lines[at : at + 2]
            if self._explained.get(at) == wins:
                continue
            self._explained[at] = wins
            if at == self.safe:
                self.whys[at] = yield from why_losing(self._path[at], wins[0], step)
            elif lengths.wasted(at):
                self.whys[at] = why_wasteful(self._path[at], wins[0], step, wins[1])
                yield
            else:
                self.whys.pop(at, None)

    def _find_followed(self, lengths: Lengths) -> Generator[None, None, None]:
        """A temptation that stays on the table for several moves is counted once."""
        earlier: list[str] = []
        for at, step in enumerate(self._steps[: self.safe]):
            if at not in self.whys and step[0].target != "f":
                kept = kept_to(self._path[at], step, lengths.lines[at + 1])
                self.followed += [idea for idea in kept if idea not in earlier]
                earlier = kept
                yield

    def _blamable(self) -> Sequence[list[Move]]:
        """The steps that kept the win, and the next if it is known to be the one that lost."""
        return self._steps[: self.safe + (self.lost == self.safe + 1)]

    def _refine(self, lengths: Lengths, states: int) -> Generator[None, None, None]:
        yield from lengths.refine(states)
        self.progress += 0.2

    def _find_narrow_places(self) -> Generator[bool | None, None, None]:
        """Only where the player moved one card, and not home, since those are what is counted."""
        places = NarrowPlaces()
        for at, step in enumerate(self._blamable()):
            lifts = sum(move.target != "f" for move in step)
            if lifts == 1 and (found := (yield from places.measure(self._path[at]))):
                self.narrow[at] = found
        self.progress += 0.2
        yield True
