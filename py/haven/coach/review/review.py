"""The review of a history: one graded step for each move.

The solver's verdicts grade every game. Where a deal hides cards they see too much to blame a move,
so the worker also judges one turn at a time, from its view alone. Where it hides none, the worker
looks for the shortest win from each position.
"""

from __future__ import annotations

from typing import Sequence

from haven.coach.adviser import Adviser
from haven.coach.notes import Notes
from haven.coach.review.lengths import Lengths, study_record
from haven.coach.review.lessons import Lesson, costliest_first, find_lessons
from haven.coach.review.luck_and_cost import LuckAndCost, Turn, Turns
from haven.coach.worker.client import Answer
from haven.engine.move import Move
from haven.engine.notation import unpack_line
from haven.engine.plan import Work
from haven.engine.view import CERTAIN, MISTAKE, view_record
from haven.ideas.why import Why, why_from_json

_STATES = 250_000  # for the lengths of a whole game
_LONG_DETOUR = 3  # wasted moves. Shorter ones that share an idea are one lesson.


class Step:
    """A move's grade: the `chance` after it and its `cost`, with a `better` plan and the `why`.

    Where nothing is hidden that plan is a whole win, and a step may have `wasted` moves.
    """

    def __init__(
        self,
        chance: int | None = None,
        cost: int = 0,
        better: Sequence[Move] = (),
        why: Why | None = None,
        wasted: int = 0,
    ) -> None:
        self.chance = chance
        self.cost = cost
        self.better = better
        self.why = why
        self.wasted = wasted


class Review:
    """What is known of a game so far. Step `i` leads to entry `i`."""

    def __init__(self, notes: Notes) -> None:
        history = self.history = notes.history
        start = history.entries[0].position
        self._notes = notes
        self._entries = list(history.entries)
        self._tally = LuckAndCost()
        self._cutter = Turns(start, start.stock if history.has_seen_stock(0) else ())
        self._offsets = [0]  # the number of moves before each entry
        self._cut: list[Turn] = []
        self._closed = False
        self._weighed: list[Step] = []
        # As the worker gives them, by the number of moves before each.
        self._slips: dict[int, Answer] = {}
        self._trap_answers: dict[int, Answer] = {}
        self._faults: list[tuple[int, int, str]] = []  # the player's steps, their costs and ideas
        self._lessons: list[Lesson] = []
        # By a step that was well found: the obvious play, and what that would have cost.
        self.traps: dict[int, tuple[list[Move], int]] = {}
        self.chances: list[int] = []  # by entry, as far as they are weighed
        self.lengths = Lengths(history)
        self.studied: object = None  # the verdicts that the lengths are complete for
        self.has_luck = not start.rules.face_up
        self.done = not self.has_luck  # with weighing the chances

    def take_up(self, notes: Notes) -> bool:
        """Go on with these notes. False if they are about another game than this."""
        self._notes = notes
        return self._entries[-1] is notes.history.entries[-1]

    def step(self, index: int) -> Step:
        if index < len(self._weighed):
            return self._weighed[index]
        loses, wasted = index == self.losing_step, self.lengths.wasted(index)
        line = self.lengths.better(index) if loses or wasted else []
        if loses and not line:
            line = [aim.move for aim in self._notes[index - 1].plan or ()]
        return Step(None, CERTAIN * loses, line, self.lengths.why(index), wasted)

    def grade(self, index: int) -> str:
        """Of a step where nothing is hidden, or empty while it has none.

        One that wastes nothing is only `fine` if it is no move, or if it ends a detour.
        """
        lengths = self.lengths
        if self.lost is not None and index >= self.lost:
            return "too_late" if index > self.lost else "losing" * (index == self.losing_step)
        if not lengths.is_graded(index):
            return ""
        if lengths.wasted(index):
            return "wasteful"
        return "best" if self.history.is_move(index) and not lengths.detour_at(index) else "fine"

    @property
    def losing_step(self) -> int | None:
        """Where nothing is hidden: the first after which no win is known, if the game was lost."""
        return self.safe + 1 if self.went_wrong and not self.has_luck else None

    @property
    def lessons(self) -> list[Lesson]:
        """The costliest first. The steps that the coach made are in none."""
        if self.has_luck:
            return self._lessons
        faults = [
            (it.first, it.wasted, self._idea_missed(it.first))
            for it in self.lengths.detours
            if it.first not in self.history.coach_steps
        ]
        lessons = find_lessons(faults, _LONG_DETOUR)
        taught = [step for it in lessons for step in it.steps]
        lessons += [Lesson([step], cost, idea) for step, cost, idea in faults if step not in taught]
        if step := self.losing_step:
            lessons.append(Lesson([step], CERTAIN, self._idea_missed(step)))
        return costliest_first(lessons)

    def _idea_missed(self, step: int) -> str:
        why = self.lengths.why(step)
        return why.idea if why else ""

    def lesson_at(self, step: int) -> Lesson | None:
        found = [it for it in self.lessons if step in it.steps]
        return found[0] if found else None

    @property
    def mistakes(self) -> list[int]:
        """The steps that are each a lesson by itself, the costliest first."""
        return [it.steps[0] for it in self.lessons if len(it.steps) == 1]

    @property
    def total_cost(self) -> int:
        return sum(self._tally.costs)

    @property
    def cost_of_mistakes(self) -> int:
        return sum([self.step(index).cost for index in self.mistakes])

    @property
    def safe(self) -> int:
        """The last entry known to be winnable, or -1."""
        return self._notes.last_winnable

    @property
    def lost(self) -> int | None:
        """The first entry known to be lost."""
        return self._notes.first_lost

    @property
    def went_wrong(self) -> bool:
        return self.lost is not None and self.safe >= 0

    def verdict(self, index: int) -> str:
        return self._notes.verdict(index)

    def spans(self) -> tuple[int, int]:
        """How many entries are known to be winnable, and how many lost."""
        return self.safe + 1, 0 if self.lost is None else len(self._entries) - self.lost

    @property
    def finding(self) -> str:
        """What the verdicts come to, as a key of the catalogue."""
        safe, lost = self.safe, self.lost
        if lost == 0:
            return "finding.lost_deal"
        if safe < 0:
            return "finding.no_verdict" if lost is None else "finding.lost_by"
        if lost is not None:
            return "finding.lost_at" if lost == safe + 1 else "finding.lost_between"
        if safe == self.history.last:
            return "finding.won" if self._entries[safe].position.is_won() else "finding.no_mistake"
        return "finding.winnable_until" if safe else "finding.winnable_as_dealt"

    def record(self) -> dict[str, object] | None:
        """For the worker to find the lengths. None until a win is known."""
        notes, safe = self._notes, self.safe
        if safe < 0 or notes[safe].plan is None:
            return None
        record = study_record(self.history, notes.par.line if notes.par else "", _STATES)
        record.update(safe=safe, ending=notes.packed_win(safe), lost=self.lost)
        return record

    def next_turn(self) -> Work[Turn]:
        """The first that has not been judged."""
        while not self._cut:
            if len(self._offsets) == len(self._entries):
                self._cut.append(self._cutter.unfinished)
                self._closed = True
            else:
                moves = self._entries[len(self._offsets)].moves()
                self._offsets.append(self._offsets[-1] + len(moves))
                self._cut += [turn for turn in map(self._cutter.add, moves) if turn]
                yield
        return self._cut[0]

    def add(self, answer: Answer) -> None:
        """The judgement of `next_turn`."""
        tally, offsets = self._tally, self._offsets
        for slip in answer["slips"]:
            self._slips[len(tally.costs) + slip["at"]] = slip
        if trap := answer.get("trap"):
            self._trap_answers[len(tally.costs) + trap["at"]] = trap
        costs = [(slip["at"], slip["cost"]) for slip in answer["slips"]]
        tally.add(answer["chance"], answer["unforeseen"], len(self._cut.pop(0)[1]), costs)
        self.done = self._closed
        # The chance after a turn's last move waits for the next turn, which has seen the card.
        known = len(tally.costs) + self.done
        for index in range(len(self.chances), len(offsets)):
            if offsets[index] >= known:
                break
            self.chances.append(tally.chances[offsets[index]])
            self._weigh(index)

    def _weigh(self, index: int) -> None:
        """Only a step's action can cost: what autoplay does after it is safe."""
        action = self._offsets[index - 1] if index else -1
        chance, is_own = self.chances[index], index not in self.history.coach_steps
        if slip := self._slips.get(action):
            why = why_from_json(slip["why"])
            self._weighed.append(Step(chance, slip["cost"], unpack_line(slip["line"]), why))
            if is_own:
                self._faults.append((index, slip["cost"], why.idea))
                self._lessons = find_lessons(self._faults, MISTAKE)
        else:
            self._weighed.append(Step(chance))
        if is_own and (trap := self._trap_answers.get(action)):
            self.traps[index] = unpack_line(trap["line"]), trap["cost"]


class TurnGrader(Adviser):
    """Has the worker weigh a review's turns."""

    _refused: Review | None = None

    def work_on(self, review: Review) -> None:
        if review.done or review is self._refused or not self._worker.can_search:
            self.rest()
        elif self._job is not review:
            self.rest()
            self._job = review
            self._task.start(review.next_turn(), lambda turn: self._ask(review, turn))

    def _ask(self, review: Review, turn: Turn) -> None:
        def judged(answer: Answer) -> None:
            if "slips" in answer:
                review.add(answer)
            else:
                self._refused = review
            self._finish()

        record = view_record(*turn)
        record["praise"] = True
        self._worker.ask(self, "judgement", record, judged)


class LengthGrader(Adviser):
    """Has the worker find a review's lengths, once its verdicts are in."""

    def work_on(self, review: Review) -> None:
        verdicts = (review.safe, review.lost)
        if review.studied == verdicts or not self._worker.can_search:
            self.rest()
            return
        if self._job == (review, verdicts):
            return

        def show(answer: Answer) -> None:
            review.lengths = Lengths(review.history, answer)
            self._on_news()

        def done(answer: Answer) -> None:
            review.lengths, review.studied = Lengths(review.history, answer), verdicts
            self._finish()

        self.rest()
        if (record := review.record()) is not None:
            self._job = (review, verdicts)
            self._worker.ask(self, "study", record, done, on_news=show)
