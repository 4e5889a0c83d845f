"""Find it: at a mistake in a review, the player tries again, and the try is judged.

A reason gives the answer away. So a try starts from the idea alone, and ends with the reason.
"""

from __future__ import annotations

from typing import Callable

from haven.app.frame.view_model import ViewModel
from haven.app.messages import THINKING
from haven.app.moves import is_legal, refuse
from haven.app.state import MOVED, App
from haven.app.viewing import add_viewer
from haven.coach.review.lengths import Lengths, study_record
from haven.coach.worker.client import Answer
from haven.coach.worker.requests import Request
from haven.engine.moves import Move, Refusal, replay
from haven.engine.notation import pack_line
from haven.engine.view import CERTAIN, MISTAKE, View, shows_a_card, view_record
from haven.features.review.branch import Branch, open_review
from haven.features.review.findings import add_finding, add_why
from haven.features.review.mode import Reviewing
from haven.i18n.catalogue import say
from haven.i18n.chances import name_fall
from haven.i18n.ideas import name_idea, tell_rule
from haven.ideas.why import Why, why_from_json

_STATES = 30_000  # for the lengths of a try


class _Try(Branch):
    """The player's moves are judged as the review would judge them, from where the try began."""

    moves_cards = True

    def __init__(self, review: Reviewing, remark: str) -> None:
        super().__init__(review)
        self._fault = review.fault
        self._request: Request | None = None
        self._remark = remark  # empty while the worker thinks
        self._is_found = False
        self._failed: tuple[Move | None, Why | None] = (None, None)  # a move that was taken back

    @property
    def hint(self) -> Move | None:
        return self._failed[0]

    @property
    def why(self) -> Why | None:
        return self._failed[1]

    def go_to(self, index: int) -> None:
        """A try goes on only by moves."""

    def left(self) -> None:
        if self._request is not None:
            self._request.withdraw()

    def _ask(self, ask: str, record: dict[str, object], judge: Callable[[Answer], str]) -> None:
        """After a move. `judge` words the answer."""

        def answered(answer: Answer) -> None:
            self._remark = judge(answer)
            if self.hint:
                self.app.draw(MOVED)

        self.left()
        self._request = Request(ask, record, answered)
        self.selection, self._index, self._remark = None, self.history.cursor, ""
        self._failed, self._is_found = (None, None), False
        self.app.coach.request(self._request)
        self.app.messages.set_status("")
        self.app.draw(MOVED)

    def _take_back(self, index: int, move: Move | None, why: Why | None) -> None:
        """To the table that the reason speaks of, from which the player may go on."""
        self.history.jump(index)
        self.selection, self._index, self._failed = None, index, (move, why)
        self.moves_cards = True
        self.app.messages.set_status("lesson.taken_back")

    def _found(self, key: str) -> str:
        self._is_found = True
        why = self._fault.why
        return say("lesson.with_why", praise=say(key)) if why and why.idea else say(key)

    def add_to(self, view: ViewModel) -> None:
        super().add_to(view)
        app, missed = self.app, self._fault.why
        waiting = THINKING if app.coach.worker.can_search else "notice.coach_failed"
        add_viewer(view, self._remark or say(waiting), "back", "better")
        view.shown["viewer-again"] = self._request is not None
        view.attributes["table data-marks"] = "mistake" if self.hint else ""
        if self.why:
            add_why(app, view, self.why)
        elif missed and missed.idea and self._is_found:
            add_why(app, view, missed)
        elif missed and missed.idea:
            rule = tell_rule(missed.idea)
            spoken = say("coach.why", idea=name_idea(missed.idea), facts=rule)
            add_finding(app, view, missed.idea, rule, spoken)


class _TryTurn(_Try):
    """Up to the next new card."""

    def __init__(self, review: Reviewing) -> None:
        super().__init__(review, say("lesson.find"))
        self._moves: list[Move] = []

    def try_move(self, move: Move) -> bool:
        if not is_legal(self.app, move):
            return False
        self._moves.append(move)
        table = replay(self._view.table, self._moves)
        shows = shows_a_card(table)
        self._add_step(move, shows=shows)
        # Once a card would show, picking cards up would tell what lies face down.
        self.moves_cards = not (shows or table.is_won())
        if self._view.unseen:
            self._have_judged()
        else:
            self._ask("forecast", view_record(View(table, table.stock)), self._judge_ending)
        return True

    def _have_judged(self) -> None:
        self._ask("judgement", view_record(self._view, self._moves), self._judge)

    def _judge_ending(self, answer: Answer) -> str:
        """With every card seen, only a win will do. If none is found, a judgement may say why."""
        if answer["chance"] == CERTAIN:
            return self._found("lesson.wins")
        self._have_judged()
        return ""

    def _judge(self, answer: Answer) -> str:
        slips = answer.get("slips", ())
        cost = sum([slip["cost"] for slip in slips])
        if 2 * cost >= min(MISTAKE, self._fault.cost):
            worst = max(slips, key=lambda slip: slip["cost"])
            at = worst["at"]
            self._take_back(at, self._moves[at], why_from_json(worst["why"]))
            del self._moves[at:]
            fall = name_fall(self.app.coach.review().chances[self.review.index], cost)
            return say("lesson.costs" if 2 * cost >= MISTAKE else "lesson.slips", **fall)
        if not self._view.unseen:
            return say("lesson.no_win")
        return say("lesson.go_on") if self.moves_cards else self._found("lesson.found")


class _TryWin(_Try):
    """Where nothing is hidden: for as long as it keeps the win, and after waste also its length."""

    def __init__(self, review: Reviewing) -> None:
        super().__init__(
            review, say("lesson.find_short" if review.fault.wasted else "lesson.find_win")
        )

    def try_move(self, move: Move) -> bool:
        try:
            self.history.act(move, with_autoplay=self.app.permissions.autoplays)
        except Refusal as refusal:
            refuse(self.app, refusal)
            return False
        record = study_record(self.history, pack_line(self._fault.better), _STATES)
        self._ask("study", record, self._judge)
        return True

    def _judge(self, answer: Answer) -> str:
        found, last = Lengths(self.history, answer), self.history.last
        if not found.is_graded(last):
            step = max(len(found.to_go), 1)
            self._fail_at(step, found)
            return say("grade.losing" if found.why(step) else "lesson.no_win")
        made = self.history.moves_at(last)
        if self._fault.wasted and made + found.to_go[last] > found.to_go[0]:
            self._fail_at(found.detours[0].first, found)
            return say("lesson.longer")
        if not made:
            return say("lesson.go_on_win")
        return self._found("lesson.short" if self._fault.wasted else "lesson.wins")

    def _fail_at(self, step: int, found: Lengths) -> None:
        self._take_back(step - 1, self.history.step_to(step)[1], found.why(step))


def try_to_find(app: App) -> None:
    """Also starts a try again."""
    if (review := open_review(app)) and review.fault.better:
        app.enter(_TryWin(review) if review.start.rules.face_up else _TryTurn(review))
        app.messages.set_status("")
        app.draw(MOVED)
