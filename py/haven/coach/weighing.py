"""One move set beside the coach's plan: what the worker is asked, and what its answer comes to.

Where cards are hidden, the move is judged within its whole turn, just as a review judges it.
"""

from __future__ import annotations

from typing import Sequence

from haven.coach.notes import UNWINNABLE, WINNABLE, Notes
from haven.coach.review.luck_and_cost import Turns
from haven.coach.review.review import Review
from haven.coach.worker.client import Answer
from haven.engine.moves import DEAL, Move
from haven.engine.notation import pack_line, unpack_line
from haven.engine.records import position_record
from haven.engine.view import MISTAKE, view_record
from haven.ideas.why import Why, why_from_json
from haven.storage.history import Entry, History

_FIRST_LIFTS, _FIRST_MOVES = 3, 12  # of a win: moves that stay on the table, and moves of any kind


def _first_moves(line: Sequence[Move]) -> Sequence[Move]:
    lifts = [at for at, move in enumerate(line) if move.target not in (DEAL.target, "f")]
    return line[: min(lifts[_FIRST_LIFTS:] + [_FIRST_MOVES])]


class Side:
    """A line, and its `chance`. Where every card is seen it has a `verdict` instead.

    It is then only the first moves, since all wins end alike. With cells, a win has its `moves`.
    """

    def __init__(
        self, line: Sequence[Move], chance: int = 0, verdict: str = "", moves: int = 0
    ) -> None:
        self.line = _first_moves(line) if verdict else line
        self.chance = chance
        self.verdict = verdict
        self.moves = moves


class Weighing:
    """`own` begins with the move in question. There is a `why` only if that is the worse."""

    def __init__(self, own: Side, plan: Side, why: Why | None) -> None:
        self.own = own
        self.plan = plan
        self.why = why


class TurnAround:
    """The turn that holds the step after an entry: the history's own, or one that is `tried`."""

    def __init__(self, history: History, index: int, tried: Entry | None = None) -> None:
        first = index
        while first and not shows_new_card(history, first):
            first -= 1
        self._is_first = not first
        first = max(0, first - 1)  # The turn may begin among the automatic moves of that step.
        start = history.entries[first].position
        turns = Turns(start, start.stock if history.has_seen_stock(first) else ())
        entries = history.entries[: index + 1] + [tried] if tried else history.entries
        self.steps: dict[int, int] = {}  # where each step's action comes among the turn's moves
        for step in range(first + 1, len(entries)):
            self.steps[step] = len(turns.unfinished[1])
            for move in entries[step].moves():
                if turn := turns.add(move):
                    if step > index:
                        self._turn = turn
                        return
                    self.steps = {}
        self._turn = turns.unfinished

    def record(self) -> dict[str, object]:
        return view_record(*self._turn)

    def mistakes(self, judgement: Answer) -> list[int]:
        """The steps that a review would call so, in order."""
        costly = [slip["at"] for slip in judgement.get("slips", ()) if slip["cost"] >= MISTAKE]
        return sorted([step for step, at in self.steps.items() if at in costly])

    def weigh(self, answer: Answer, step: int, reviewed: Sequence[int] = ()) -> Weighing | None:
        """From a `weighing`. For a mistake, a `judgement` will do.

        If a review's chances reach so far, the plan has the one before the step.
        """
        if answer.get("chance") is None:
            return None
        at, slips = self.steps[step], answer["slips"]
        chance = answer["chance"] + (0 if self._is_first else answer["unforeseen"])
        chance -= sum([slip["cost"] for slip in slips if slip["at"] < at])
        found = ([slip for slip in slips if slip["at"] == at] or [answer])[0]
        cost = found.get("cost", 0)
        if step <= len(reviewed) and self._turn[0].unseen:
            chance = max(reviewed[step - 1], cost)
        own = self._side(found["other"], chance - cost)
        return Weighing(own, self._side(found["line"], chance), _why(found))

    def _side(self, line: str, chance: int) -> Side:
        verdict = "" if self._turn[0].unseen else WINNABLE if chance else UNWINNABLE
        return Side(unpack_line(line), chance, verdict)


def shows_new_card(history: History, step: int) -> bool:
    before, after = history.entries[step - 1].position, history.entries[step].position
    if sum(after.hidden) < sum(before.hidden):
        return True
    return after.face_down("s") < before.face_down("s") and not history.has_seen_stock(step - 1)


class Question:
    """About the step after an entry: that of the notes' history, or else one to be `tried`.

    The figures of a `review` that has graded the step stand, since its search is not this one's.
    """

    def __init__(
        self, notes: Notes, index: int, tried: Entry | None = None, review: Review | None = None
    ) -> None:
        history = notes.history
        before, entry = history.entries[index].position, tried or history.entries[index + 1]
        self._step, self._review = index + 1, None if tried else review
        self._chances = review.chances if review else ()
        self._turn = None if before.rules.cells else TurnAround(history, index, tried)
        if self._turn is not None:
            self.ask, self.record = "weighing", self._turn.record()
            self.record["at"] = self._turn.steps[self._step]
            return
        self._counts = any(move.target != "f" for move in entry.moves())
        known = notes.packed_win(index)
        if self._review is not None:
            known = pack_line(self._review.step(self._step).better)
        self.ask, self.record = "measure", position_record(before)
        self.record.update(
            step=pack_line(entry.moves()),
            known=known,
            loses=not tried and notes.first_lost == self._step,
        )

    def read(self, answer: Answer) -> Weighing | None:
        """None if the coach cannot tell."""
        if self._turn is not None:
            return self._turn.weigh(answer, self._step, self._chances)
        if "to_go" not in answer:
            return None
        to_go, why, review = answer["to_go"], _why(answer), self._review
        if review is not None and review.lengths.is_graded(self._step):
            to_go = review.lengths.to_go[self._step - 1 : self._step + 1]
            why = review.step(self._step).why
        own, plan = [Side(unpack_line(answer[it]), 0, UNWINNABLE) for it in ("other", "line")]
        if to_go:
            plan = Side(plan.line, 0, WINNABLE, to_go[0])
        if to_go[1:]:
            own = Side(own.line, 0, WINNABLE, self._counts + to_go[1])
        return Weighing(own, plan, why)


def _why(found: Answer) -> Why | None:
    return why_from_json(found["why"]) if found.get("why") else None
