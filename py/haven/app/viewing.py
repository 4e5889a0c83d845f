"""The mode of looking through a history, and its panel, on which several features build."""

from __future__ import annotations

from typing import Sequence

from haven.app.frame.view_model import ViewModel
from haven.app.mode import Mode
from haven.app.playback import Playback
from haven.app.state import MOVED, App
from haven.coach.advice import OFF, Assessment
from haven.engine.moves import Move, replay
from haven.engine.notation import pack_line
from haven.engine.position import Position
from haven.engine.runs import single_moves
from haven.engine.view import shows_a_card
from haven.i18n.catalogue import say
from haven.i18n.narration import name_move, tell_step
from haven.storage.history import Entry, History
from haven.storage.links import Replay
from haven.storage.seen_deals import note_shown

_MOST_NOTCHES = 80


class Viewing(Mode):
    """It changes no game. Closing it returns to the mode `behind` it, or else to play."""

    at_play = moves_cards = uses_coach = False

    def __init__(
        self,
        app: App,
        history: History,
        index: int = 0,
        replay: Replay | None = None,
        behind: Viewing | None = None,
    ) -> None:
        super().__init__(app.session)
        self.app = app
        self._history = history
        self._index = index
        self.replay = replay
        self.behind = behind

    @property
    def history(self) -> History:
        return self._history

    @property
    def index(self) -> int:
        return self._index

    def outlook(self) -> Assessment:
        return Assessment(OFF)

    def go_to(self, index: int) -> None:
        self._index = max(0, min(index, self.history.last))
        if self.index == self.history.last:
            self.app.pause()
        self.stepped()
        self.app.draw(MOVED)

    def step_by(self, steps: int) -> None:
        self.app.pause()
        self.go_to(self.index + steps)

    def stepped(self) -> None:
        """Say where it has come to, and record what that has shown of the deal."""
        messages, replay = self.app.messages, self.replay
        if not self.index:
            messages.set_status("viewer.the_deal")
            return
        before, action, after = self.history.step_to(self.index)
        key, number = step_key(self.history, self.index), self.history.moves_at(self.index)
        messages.set_status(key, number=number, move=name_move(before, action))
        messages.speak(tell_step(before, action, after))
        won = self.history.position.is_won()
        if replay is not None and (won or replay.own_result is None):
            note_shown(self.app.store, replay.start, won=won)

    def _add_line(self, table: Position, line: Sequence[Move]) -> None:
        """`table` is the player's view of the last position, and tells which move shows a card."""
        for move in line:
            table = replay(table, single_moves(table, move))
            self._add_step(move, shows=shows_a_card(table))

    def _add_step(self, move: Move, *, shows: bool) -> None:
        """A card that the move uncovers stays face down, and a stock that would show one stays."""
        before = self.history.position
        if shows and "s" in (move.source, move.mate):
            return
        moves = single_moves(before, move)
        after = replay(before, moves)
        if shows:
            hidden = [min(down, len(cards)) for down, cards in zip(before.hidden, after.columns)]
            after = Position(
                after.rules, after.columns, tuple(hidden), (),
                after.stock, after.waste, after.foundations, (), after.redeals,
            )  # fmt: skip
        self.history.push(Entry(after, pack_line(moves)))

    def add_timeline(self, view: ViewModel, winnable: int = 0, lost: int = 0) -> None:
        """With the numbers of entries at its start and at its end that have those verdicts."""
        last, total = self.history.last, self.history.last + 1
        view.shown["timeline"] = True
        spans = (("winnable", winnable), ("unknown", total - winnable - lost), ("unwinnable", lost))
        for verdict, steps in spans:
            view.styles["span-" + verdict] = f"flex-grow:{steps}"
        view.styles["verdicts"] = f"--step:{100 / total}%" if total <= _MOST_NOTCHES else "--step:0"
        view.attributes["viewer-step max"] = str(last)
        view.values["viewer-step"] = str(self.index)
        moves = self.history.moves_at(self.index)
        between = moves and not self.history.is_move(self.index)
        key = "viewer.place_after" if between else "viewer.place"
        place = say(key, number=moves, last=self.history.moves_at(last))
        view.attributes["viewer-step aria-valuetext"] = place


def step_key(history: History, index: int) -> str:
    """Of the sentence that names a step by its number. One that is not counted has none."""
    if history.is_move(index):
        return "viewer.step"
    return "viewer.step_after" if history.moves_at(index) else "viewer.step_before"


def add_viewer(view: ViewModel, text: str, *buttons: str) -> None:
    view.shown["viewer"], view.texts["viewer-text"] = True, text
    for name in buttons:
        view.shown["viewer-" + name] = True


def add_playback(view: ViewModel, playback: Playback) -> None:
    view.shown["viewer-toggle"] = view.shown["viewer-pace"] = True
    view.texts["viewer-toggle"] = say("viewer.pause" if playback.running else "viewer.play")
    view.texts["viewer-pace"] = say("viewer.speed", times=playback.speed)
