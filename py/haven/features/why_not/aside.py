"""What the two modes of "Why not this?" share: they stand aside from a game, at one entry of it."""

from __future__ import annotations

from haven.app.frame.view_model import ViewModel
from haven.app.state import App
from haven.app.viewing import Viewing
from haven.coach.notes import Notes
from haven.engine.position import Position
from haven.storage.history import History


class Aside(Viewing):
    """The game is that of the `review` behind it, or else the player's. `at` is the entry."""

    uses_coach = True

    def __init__(self, app: App, review: Viewing | None, at: int) -> None:
        self._notes = review.notes if review else app.session.notes
        self.game, self.at = self._notes.history, at
        history = History(self.game.entries[at].position)
        super().__init__(app, history, 0, review.replay if review else None, review)

    @property
    def notes(self) -> Notes:
        return self._notes

    @property
    def dealt(self) -> Position:
        return self.game.entries[0].position

    def is_allowed(self) -> bool:
        return self.behind.is_allowed() if self.behind else not self.app.permissions.bars_help

    def add_to(self, view: ViewModel) -> None:
        view.shown["weighed"], view.shown["score-fact"] = True, False
        view.texts["moves"] = str(self.game.moves_at(self.at) + self.history.moves_at(self.index))
