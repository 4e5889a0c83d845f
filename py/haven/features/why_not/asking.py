"""Choosing the move to ask about: the one on show in a review, the last, or one that is tried."""

from haven.app.frame.view_model import ViewModel
from haven.app.moves import may_have_help, refuse, take_the_table
from haven.app.state import MOVED, App
from haven.app.viewing import Viewing
from haven.coach.weighing import Weighing
from haven.engine.moves import Move, Refusal
from haven.features.why_not.aside import Aside
from haven.features.why_not.comparing import Comparing
from haven.i18n.catalogue import say
from haven.storage.history import History


class Proposing(Aside):
    """The player makes a move on the table, which is weighed and not played."""

    moves_cards = True

    def go_to(self, index: int) -> None:
        """There is nothing to step through."""

    def try_move(self, move: Move) -> bool:
        tried = History(self.position)
        # Where cards are hidden, autoplay would follow one that has not been seen.
        autoplay = self.app.permissions.autoplays and self.position.rules.cells > 0
        try:
            tried.act(move, with_autoplay=autoplay)
        except Refusal as refusal:
            refuse(self.app, refusal)
            return False
        Comparing(self.app, self.behind, self.at, tried.entry).open()
        return True

    def ask_about_last(self) -> None:
        if self._has_last:
            Comparing(self.app, None, self.at - 1).open()

    @property
    def _has_last(self) -> bool:
        return self.behind is None and _is_action(self.game, self.at)

    def add_to(self, view: ViewModel) -> None:
        super().add_to(view)
        view.texts["weighed-text"] = say("weighed.propose")
        view.shown["weighed-buttons"] = view.shown["weighed-last"] = self._has_last


def why_not(app: App) -> None:
    mode = app.mode
    if isinstance(mode, Comparing):
        propose_another(mode)
    elif isinstance(mode, Viewing) and mode.uses_coach and mode.history is mode.notes.history:
        step = mode.index + bool(mode.hint)  # a review marks the next move, or tells of the last
        if _is_action(mode.history, step):
            Comparing(app, mode, step - 1).open()
        else:
            _propose(app, mode, mode.index)
    elif not isinstance(mode, Proposing) and take_the_table(app) and may_have_help(app):
        _propose(app, None, app.history.cursor)


def why_not_step(app: App, step: int, weighing: Weighing | None) -> None:
    """Of the player's game, for the guard, which may have the answer already."""
    if take_the_table(app) and may_have_help(app):
        Comparing(app, None, step - 1).open(weighing)


def propose_another(mode: Comparing) -> None:
    _propose(mode.app, mode.behind, mode.at)


def _propose(app: App, review: Viewing | None, at: int) -> None:
    mode = Proposing(app, review, at)
    if not mode.position.is_won():
        app.enter(mode)
        app.messages.set_status("")
        app.messages.speak(say("weighed.propose"))
        app.draw(MOVED)


def _is_action(history: History, step: int) -> bool:
    """Auto-finish is none."""
    return 0 < step <= history.last and history.step_to(step)[1] is not None
