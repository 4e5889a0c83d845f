"""Cuts all the lines of a game into parts for the worker, and reads what it says of each.

Only the player's own choices are looked at: no step that was hinted, shown or automatic.
"""

from __future__ import annotations

from typing import Any, Iterator, Sequence, TypeAlias

from haven.coach.review.lengths import Lengths, study_record
from haven.coach.review.luck_and_cost import Turns
from haven.coach.worker.client import Answer
from haven.engine.moves import Move, replay
from haven.engine.notation import unpack_line
from haven.engine.plan import Work
from haven.engine.position import Position
from haven.engine.view import CERTAIN, View, view_record
from haven.storage.habits import Tally
from haven.storage.history import Entry, History
from haven.storage.trail import Line

_MOST_TRIES = 4  # of one turn
_MOST_STRETCHES = 20  # of one game
_STATES_A_STEP = 1000
_MOST_STATES = 80_000


class Finding:
    """An idea that came up. A miss has its `steps` from the deal, the better `plan` and `why`."""

    steps: Sequence[str] = ()
    plan = ""
    why: Sequence[Any] = ()

    def __init__(self, idea: str, tally: Tally) -> None:
        self.idea = idea
        self.tally = tally


def _followed(idea: str) -> Finding:
    return Finding(idea, Tally((1, 0, 0, 0, 0)))


def _miss(why: list[Any], steps: list[str], plan: str, loss: Sequence[int]) -> Finding:
    """`loss` is the chance before the move, its cost, and the moves that it wasted."""
    miss = Finding(why[0], Tally([0, 1] + list(loss)))
    miss.steps, miss.plan, miss.why = steps, plan, why
    return miss


class Part:
    """The `records` to `ask` the worker about. Their answers are `read` together."""

    ask = ""
    records: list[dict[str, object]]

    def read(self, answers: list[Answer]) -> list[Finding]:
        raise NotImplementedError


def parts_of(start: Position, lines: list[Line]) -> Iterator[Part | None]:
    """Always in one order, with None for a pause. Raises `ValueError` at an illegal step."""
    return _stretches(start, lines) if start.rules.face_up else _turns(start, lines)


class _Route:
    """A line as single moves. `entries` has the entry that each leads to, or 0 if automatic."""

    def __init__(self, line: Line) -> None:
        self.line = line
        self.moves: list[Move] = []
        self.entries: list[int] = []

    def unpack(self, known: dict[str, list[Move]]) -> Work[None]:
        for entry, step in enumerate(self.line.steps, 1):
            if step not in known:
                known[step] = unpack_line(step.replace("-", ""))
                yield
            self.moves += known[step]
            self.entries += [0 if step[:1] == "-" else entry] + [0] * (len(known[step]) - 1)


_Try: TypeAlias = "tuple[list[Move], list[_Route]]"  # a turn's moves, and the lines that have them


class _Turn(Part):
    """Every try at one turn. An idea counts once, by the first try in which it came up.

    A later try may rest on a card that an earlier one showed, which the view does not have.
    """

    ask = "judgement"

    def __init__(self, view: View, first: int, tries: list[_Try]) -> None:
        own = []
        for moves, routes in tries:
            route = routes[0]
            chosen = [entry for entry in route.entries[first : first + len(moves)] if entry]
            if not route.line.led.issuperset(chosen):
                own.append((moves, route, route.line.led.isdisjoint(chosen)))
        self._first, self._tries = first, own[:_MOST_TRIES]
        self.records = [view_record(view, moves) for moves, _, _ in self._tries]

    def read(self, answers: list[Answer]) -> list[Finding]:
        found: list[Finding] = []
        for (_, route, is_unled), answer in zip(self._tries, answers):
            if "slips" in answer:
                new = self._misses(route, answer)
                new += [_followed(idea) for idea in answer["followed"] if is_unled]
                for finding in new:
                    if finding.idea not in [known.idea for known in found]:
                        found.append(finding)
        return found

    def _misses(self, route: _Route, answer: Answer) -> list[Finding]:
        """The costliest first."""
        misses, chance = [], answer["chance"] + answer["unforeseen"]
        for slip in answer["slips"]:
            entry, cost = route.entries[self._first + slip["at"]], min(slip["cost"], chance)
            if slip["why"][0] and entry and entry not in route.line.led:
                steps = route.line.steps[:entry]
                misses.append(_miss(slip["why"], steps, slip["line"], (chance, cost, 0)))
            chance -= cost
        return sorted(misses, key=lambda miss: (-miss.tally.cost, len(miss.steps)))


def _turns(start: Position, lines: list[Line]) -> Iterator[Part | None]:
    routes = [_Route(line) for line in lines]
    known: dict[str, list[Move]] = {}
    for route in routes:
        yield from route.unpack(known)
        yield None
    waiting: list[tuple[Position, set[int], int, list[_Route]]] = [(start, set(), 0, routes)]
    while waiting:
        position, seen, first, routes = waiting.pop()
        seen = seen.union(position.waste)
        whole: list[_Try] = []  # those that end with a new card
        tries: list[_Try] = []
        for route in routes:
            same = [it for it in whole if route.moves[first : first + len(it[0])] == it[0]]
            if same:
                same[0][1].append(route)
                continue
            cutter = Turns(position, seen)
            view, moves = cutter.unfinished
            this = (moves, [route])
            for move in route.moves[first:]:
                if cutter.add(move):
                    whole.append(this)
                    break
                yield None
            if not any(other[: len(moves)] == moves for other, _ in tries):
                tries = [it for it in tries if moves[: len(it[0])] != it[0]] + [this]
        yield _Turn(view, first, tries)
        waiting += [(replay(position, it), seen, first + len(it), on) for it, on in whole]


class _Stretch(Part):
    """Steps in a row, in a game that hides nothing. `before` are those that led to the first."""

    ask = "study"

    def __init__(self, before: list[str], history: History) -> None:
        self._before, self._history = before, history
        states = min(_STATES_A_STEP * history.last, _MOST_STATES)
        self.records = [study_record(history, "", states)]

    def read(self, answers: list[Answer]) -> list[Finding]:
        answer, own = answers[0], self._history.packed().split(".")
        lengths, plans = Lengths(self._history, answer), dict(answer.get("better", ()))
        found = [_followed(idea) for idea in answer.get("followed", ())]
        for at, why in answer.get("whys", ()):
            if why[0]:
                wasted = lengths.wasted(at + 1)
                loss = (0, 0, wasted) if lengths.is_graded(at + 1) else (CERTAIN, CERTAIN, 0)
                found.append(_miss(why, self._before + own[: at + 1], plans[at], loss))
        return found


def _stretches(start: Position, lines: list[Line]) -> Iterator[Part | None]:
    """The last line first, so that it is studied whole, and then what is new in each other."""
    tree: dict[str, Any] = {}  # by step: its entry, and the tree from there
    made = 0
    for line in reversed(lines):
        branches, position = tree, start
        stretches: list[tuple[list[str], History]] = []
        goes_on = False
        for at, step in enumerate(line.steps):
            is_own = step not in branches and at + 1 not in line.led
            if step not in branches:
                after = replay(position, unpack_line(step.replace("-", "")))
                branches[step] = (Entry(after, step), {})
                yield None
            entry, branches = branches[step]
            if is_own and not goes_on:
                stretches.append((line.steps[:at], History(position)))
            if is_own:
                stretches[-1][1].push(entry)
            position, goes_on = entry.position, is_own
        for before, history in stretches[: _MOST_STRETCHES - made]:
            made += 1
            yield _Stretch(before, history)
