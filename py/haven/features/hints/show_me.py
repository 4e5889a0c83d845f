"""Show me: the coach plays the player's game."""

from haven.app.frame.dialogs import ask
from haven.app.frame.view_model import ViewModel
from haven.app.mode import Mode
from haven.app.moves import catch_up, perform
from haven.app.playback import Playback
from haven.app.state import App
from haven.app.viewing import add_playback, add_viewer
from haven.coach.advice import MOVE, Advice
from haven.coach.hints.line_advice import advise_onward
from haven.features.hints.mode import ask_coach, hinting, in_words, turn_to_the_coach
from haven.i18n.catalogue import say
from haven.storage.attempt import SHOW_ME


class Showing(Mode):
    by_coach = True
    playback: Playback

    def __init__(self, app: App) -> None:
        super().__init__(app.session)
        self.playback = Playback(app.host, lambda: ask_coach(app, MOVE, lambda: self._step(app)))
        self._last: tuple[int, Advice] | None = None  # the newest entry, and what led to it

    @property
    def promised(self) -> int:
        last, history = self._last, self.history
        if last is None or last[0] != history.cursor:
            return 0
        return max(0, last[1].reach - len(history.entry.moves()))

    def questions(self) -> list[str]:
        return [MOVE]

    def add_to(self, view: ViewModel) -> None:
        told = say("viewer.showing" if self.playback.running else "viewer.paused")
        add_viewer(view, told, "one-step", "take-over")
        add_playback(view, self.playback)

    def _advise(self, app: App) -> Advice | None:
        """A plan is played to its end, so that its goal stays the same."""
        last, history = self._last, self.history
        onward = advise_onward(history, last[1]) if last and last[0] == history.cursor else None
        return onward or app.coach.advise()

    def _step(self, app: App) -> None:
        if catch_up(app):
            return
        advice = self._advise(app)
        if advice is not None and not advice.guess:
            self._last = (self.history.cursor + 1, advice)
            app.session.note_help(SHOW_ME)
            perform(app, advice.move, "coach.shown", **in_words(app, advice))
        elif not hinting(app).report_loss():
            app.show_status("coach.no_line")


def show_me(app: App) -> None:
    """It costs the win, so it asks first."""
    mode = turn_to_the_coach(app)
    if mode is None or mode.report_loss():
        return

    def start() -> None:
        showing = Showing(app)
        app.enter(showing)
        showing.playback.run(True)
        app.show_status("")

    costless = app.attempt.counted or app.attempt.coach_played or not app.start.counts
    if costless or app.session.is_practice():
        start()
    else:
        title, text = say("question.show_me"), say("question.show_me_text")
        ask(app, title, text, say("question.show_me_yes"), start)
