"""Better plan: at a mistake in a review, stepping through what the coach would have played."""

from __future__ import annotations

from haven.app.frame.view_model import ViewModel
from haven.app.state import App
from haven.app.viewing import add_viewer
from haven.coach.hints.goals import Goal, as_goals
from haven.coach.time_slices import SlicedTask
from haven.coach.views import view_at
from haven.engine.autoplay import is_safe
from haven.engine.moves import Move
from haven.engine.notation import pack_line, pack_move
from haven.engine.steps import Step
from haven.features.review.branch import Branch, open_review
from haven.features.review.findings import add_why
from haven.features.review.mode import Reviewing
from haven.i18n.catalogue import say
from haven.i18n.narration import name_move, won_key
from haven.i18n.review import tell_stage
from haven.ideas.why import Why
from haven.storage.history import Entry


class _BetterPlan(Branch):
    """The reason comes first, and then the plan in stages, each with its aim."""

    def __init__(self, review: Reviewing, goals: list[Goal]) -> None:
        super().__init__(review)
        self._why = review.why
        self._steps: list[tuple[Move, Goal]] = []  # each entry's next move, and its stage
        self._stages: list[Goal] = []
        for goal in goals:
            for step in goal.steps:
                self._add(step, goal)
            if self._steps[-1][1] is goal:  # or else it has only cards that go home by themselves
                self._stages.append(goal)

    def _add(self, step: Step, goal: Goal) -> None:
        """Where nothing is hidden, safe cards go home with the move before, as in play."""
        history, table = self.history, step.before
        if not table.rules.face_up:
            self._add_line(table, step.moves)
            self._steps += [(move, goal) for move in step.moves]
        elif history.last and step.move.target == "f" and is_safe(table, step.card):
            packed = history.entry.step
            history.undo()
            history.push(
                Entry(step.after, packed + "-" * ("-" not in packed) + pack_move(step.move))
            )
        else:
            history.push(Entry(step.after, pack_line(step.moves)))
            self._steps.append((step.move, goal))

    @property
    def hint(self) -> Move | None:
        return self._steps[self.index][0] if self.index < len(self._steps) else None

    @property
    def why(self) -> Why | None:
        return None if self.index else self._why

    def stepped(self) -> None:
        app, position = self.app, self.position
        if self.hint:
            app.messages.set_status("lesson.next", move=name_move(position, self.hint))
        elif position.is_won():
            app.messages.set_status(won_key(position))
            app.session.note_win_shown(self.start)
        else:
            app.messages.set_status("lesson.turns")

    def add_to(self, view: ViewModel) -> None:
        super().add_to(view)
        moves = self.history.moves_at(self.history.last)
        whole_win = "lesson.whole_win" if moves else "lesson.only_home"
        key = whole_win if self.dealt.rules.face_up else "lesson.better"
        add_viewer(view, say(key, count=moves), "back")
        if self.why:
            add_why(self.app, view, self.why)
        stage = self._steps[min(self.index, len(self._steps) - 1)][1]
        number, count = self._stages.index(stage) + 1, len(self._stages)
        view.shown["stage"] = True
        view.texts["stage"] = tell_stage(stage.reason, stage.moves, number, count)
        if self.history.last:
            self.add_timeline(view)


def show_better(app: App) -> None:
    mode, review = app.mode, open_review(app)
    if review is None or not (better := review.fault.better):
        return
    index, table = review.index, view_at(review.history, review.index).table

    def show(goals: list[Goal]) -> None:
        if app.mode is mode and review.index == index:
            plan = _BetterPlan(review, goals)
            app.enter(plan)
            plan.go_to(0)

    SlicedTask(app.host).start(as_goals(table, better), show)
