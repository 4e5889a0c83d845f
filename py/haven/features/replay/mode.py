"""A game from a link, a recent game of the player's, or the coach's own."""

from haven.app.dispatcher import run
from haven.app.frame.summaries import with_figures
from haven.app.frame.view_model import ViewModel
from haven.app.games import play_deal
from haven.app.playback import Playback
from haven.app.state import SWITCHED, App
from haven.app.viewing import Viewing, add_playback, add_viewer
from haven.i18n.catalogue import say
from haven.storage import attempt
from haven.storage.ledger import DealResults
from haven.storage.links import Replay
from haven.storage.results import SHOWN, WON
from haven.storage.score import cards_left


class Replaying(Viewing):
    replay: Replay
    playback: Playback

    def __init__(self, app: App, replay: Replay, behind: Viewing | None) -> None:
        super().__init__(app, replay.history, 0, replay, behind)
        self.playback = Playback(app.host, lambda: self.go_to(self.index + 1))
        results = DealResults(app.store, replay.start.rules.id, replay.start.number)
        found = [] if replay.is_par or replay.own_result else results.find()
        # The player's first win of the same deal, or else their last result.
        self._own = ([result for result in found if result.flags & WON] + found[-1:])[:1]

    def add_to(self, view: ViewModel) -> None:
        add_viewer(view, " ".join(self._sentences()), "close", "try", "review")
        add_playback(view, self.playback)
        self.add_timeline(view)

    def _sentences(self) -> list[str]:
        replay, history = self.replay, self.history
        moves, won = history.moves_at(history.last), history.position.is_won()
        if replay.is_par:
            return [say("par.watch_won" if won else "par.watch_lost", count=moves)]
        if replay.own_result is not None:
            key = "viewer.own_replay_won" if won else "viewer.own_replay"
        else:
            key = "viewer.won_replay" if won else "viewer.unfinished_replay"
        told = [with_figures(key, moves, replay.seconds)]
        told += [say("viewer.coach_played")] * replay.shown
        if replay.own_result is not None:
            return told
        for own in [result for result in self._own if not result.flags & SHOWN]:
            key = "viewer.own_win" if own.flags & WON else "viewer.own_loss"
            told.append(with_figures(key, own.moves, own.seconds))
        if won and not (self.index or any(result.shows_the_way for result in self._own)):
            told.append(say("viewer.only_practice"))
        return told


def open_replay(app: App, replay: Replay, behind: Viewing | None = None) -> None:
    app.note_choice()
    app.enter(Replaying(app, replay, behind))
    app.messages.set_status("")
    app.draw(SWITCHED)


def try_the_deal(app: App) -> None:
    """Play a replay's deal, with the friend's result to compare with."""
    replay = app.mode.replay
    if replay is None:
        return
    end, won_by = replay.history.position, attempt.WON_BY_COACH if replay.shown else attempt.WON
    ending = won_by if end.is_won() else attempt.STOPPED
    moves = replay.history.moves_at(replay.history.last)
    rival = [ending, moves, replay.seconds, cards_left(end)]
    if replay.is_par or replay.own_result:
        rival = []
    app.pause()
    if replay.daily:
        run(app, "open-daily", replay.start.rules, replay.start.number, "", rival)
    else:
        play_deal(app, replay.start, rival)
