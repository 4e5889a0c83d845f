"""Play, once the coach has been asked something about the position."""

from typing import Callable

from haven.app.frame.view_model import ViewModel
from haven.app.messages import DOWNLOADING, THINKING
from haven.app.mode import Mode
from haven.app.moves import may_have_help, take_the_table
from haven.app.state import App
from haven.coach.advice import MOVE, WAY_BACK, Advice
from haven.coach.hints.line_advice import advise_onward
from haven.engine.move import Move
from haven.features.hints.note import add_plan
from haven.features.hints.nudge import Nudge
from haven.i18n.goals import tell_reason
from haven.i18n.narration import name_move, tell_route
from haven.ideas.why import Why
from haven.storage.attempt import HINT, WARNING

# How much of a hint is given away.
IDEA, CARD, ALL = 1, 2, 3


class Hinting(Mode):
    def __init__(self, app: App) -> None:
        super().__init__(app.session)
        self.app = app
        self.advice: Advice | None = None  # behind the hint or the nudge that shows
        self.gives = ALL
        self.guesses_given = 0
        self.told_of_loss = False
        self._nudge: Nudge | None = None

    @property
    def hint(self) -> Move | None:
        return self.advice.move if self.advice and self._nudge is None else None

    @property
    def why(self) -> Why | None:
        if self._nudge is not None:
            return self._nudge.card if self.gives == CARD else None
        return self.advice.why if self.advice else None

    @property
    def promised(self) -> int:
        return self.advice.reach if self.advice and self.advice.proved else 0

    def vouches_for(self, move: Move | None) -> bool:
        return self.advice is not None and not self.advice.guess and move == self.advice.move

    def questions(self) -> list[str]:
        return [MOVE] * bool(self.advice) + [WAY_BACK] * self.told_of_loss

    def add_to(self, view: ViewModel) -> None:
        if self._nudge is not None:
            self._nudge.add_to(self.app, view, with_card=self.gives == CARD)
        elif self.advice is not None:
            add_plan(self.app, view, self.advice)

    def give(self, how_much: int) -> bool:
        """Of this hint, or of the one to come. True if that has added to a nudge."""
        self.gives = how_much
        if self.advice is None or self._nudge is None:
            return False
        self._show(self.advice)
        return True

    def point_at(self, advice: Advice) -> None:
        self.guesses_given += advice.guess
        self._show(advice)

    def _show(self, advice: Advice) -> None:
        app = self.app
        self.selection, self.advice = None, advice
        self._nudge = None if self.gives == ALL else Nudge(app, advice)
        app.note_help(HINT)
        app.keep_in_step()
        if self._nudge is not None:
            app.messages.speak(self._nudge.spoken(with_card=self.gives == CARD))
            app.show_status("")
            return
        app.messages.speak(tell_route(self.position, advice.move))
        app.show_status("coach.guess" if advice.guess else "coach.hint", **in_words(app, advice))

    def moved(self) -> None:
        """A plan stays on show for as long as it is followed. A nudge gives no more of it away."""
        advice, history = self.advice, self.history
        if advice is None:
            return
        if self._nudge is None:
            if onward := advise_onward(history, advice):
                hinting(self.app).point_at(onward)
        elif self.app.messages.is_silent and self.vouches_for(history.step_to(history.cursor)[1]):
            self.app.show_status("nudge.found")

    def drop_hint(self) -> None:
        self.advice = self._nudge = None

    def close_hint(self) -> None:
        self.drop_hint()
        self.app.keep_in_step()
        self.app.show_status("")

    def report_loss(self) -> bool:
        """Say that the game is lost, if it is."""
        app, assessment = self.app, self.app.coach.assess()
        if assessment.lost:
            app.note_help(WARNING)
            self.told_of_loss = True
            app.keep_in_step()
            app.show_status(lost_from_the_start(app) if assessment.blameless else "coach.lost")
        return assessment.lost


def hinting(app: App) -> Hinting:
    mode = app.mode
    if not isinstance(mode, Hinting):
        mode = Hinting(app)
        app.enter(mode)
    return mode


def turn_to_the_coach(app: App) -> Hinting | None:
    """None if the player may not, and then it says why."""
    allowed = take_the_table(app) and not app.position.is_won() and may_have_help(app)
    return hinting(app) if allowed else None


def ask_coach(app: App, question: str, then: Callable[[], None], patience: int = 0) -> None:
    """Any change of the table or of the mode calls it off."""
    if app.coach.wait_for(question, then, patience=patience):
        app.show_status(DOWNLOADING if app.coach.awaits_worker else THINKING)


def in_words(app: App, advice: Advice) -> dict[str, str]:
    return {"move": name_move(app.position, advice.move), "reason": tell_reason(advice.reason)}


def lost_from_the_start(app: App) -> str:
    return "coach.lost_deal" if app.start.counts else "coach.lost_position"
