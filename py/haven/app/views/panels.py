"""What lies on the felt besides cards: notices, a lost game's choices and the win."""

from __future__ import annotations

from typing import TYPE_CHECKING

from haven.app.modes import Exploring, Playing, Reviewing
from haven.app.view_model import ViewModel
from haven.app.voice import COACH_FAILED, DATA_SAVER, FIRST_START
from haven.engine.dead_end import cannot_deal_again
from haven.player.attempt import STOPPED, WON
from haven.player.settings import SEEING
from haven.words.catalogue import listed, say
from haven.words.figures import duration

if TYPE_CHECKING:
    from haven.app.state import App


def panels(app: App) -> ViewModel:
    view, voice = ViewModel(), app.voice
    view.shown["notice"] = bool(voice.notices)
    view.texts["notice-text"] = "\n".join([text for _, text in voice.notices])
    if voice.notices:
        view.shown["notice-retry"] = voice.is_telling(COACH_FAILED)
        view.shown["notice-download"] = voice.is_telling(DATA_SAVER)
        view.shown["notice-restore"] = voice.is_telling(FIRST_START)
    view.shown["update"] = app.offers_update
    _add_trouble(app, view)
    view.shown["win"] = not app.is_looking and app.position.is_won()
    if view.shown["win"]:
        _add_win(app, view)
    view.shown["viewer"] = not isinstance(app.mode, Playing)
    if view.shown["viewer"]:
        _add_viewer(app, view)
    # A review with a graph needs more room, and its lessons keep the table as it is.
    studying = app.mode.is_in_review and not app.start.rules.face_up
    view.attributes["app class"] = "studying" if studying else ""
    view.shown["plan"] = app.mode.advice is not None
    if app.mode.advice is not None:
        from haven.app.views.plan import add_plan

        add_plan(view, app.position, app.mode.advice)
    return view


def _add_viewer(app: App, view: ViewModel) -> None:
    from haven.app.views.viewer import add_viewer  # not needed to start a game

    add_viewer(app, view)
    if app.mode.is_in_review:
        from haven.app.views.review import add_lesson, add_review

        if isinstance(app.mode, Reviewing):
            add_review(app, view, app.mode)
        elif isinstance(app.mode, Exploring):
            add_lesson(app, view, app.mode)


def _add_trouble(app: App, view: ViewModel) -> None:
    shown, assessment = view.shown, app.assess()
    stuck, blameless = assessment.stuck, assessment.blameless
    warned = assessment.lost and app.settings.is_on("outlook") and not app.plays_on
    shown["trouble"] = not app.is_looking and (stuck or warned or app.mode.told_of_loss)
    if not shown["trouble"]:
        view.texts["trouble-text"] = ""
        return
    keys = ["coach.lost_deal"] if blameless else [] if stuck else ["coach.lost"]
    if stuck:
        keys.insert(0, "coach.no_deal_left" if cannot_deal_again(app.position) else "coach.stuck")
    view.texts["trouble-text"] = " ".join([say(key) for key in keys])
    helps, open_game = not app.limits.bars_help, app.start.rules.face_up
    shown["trouble-rewind"] = helps and not blameless and (open_game or app.limits.way == SEEING)
    shown["trouble-review"] = helps and not (open_game and (blameless or stuck))
    shown["trouble-restart"] = stuck and app.history.cursor > 0
    shown["trouble-undo"] = helps and shown["trouble-restart"]
    shown["trouble-new"] = stuck or blameless
    shown["trouble-dismiss"] = not stuck


def _add_win(app: App, view: ViewModel) -> None:
    texts, attempt, records = view.texts, app.attempt, app.session.records
    moves, seconds = attempt.history.cursor, app.session.milliseconds() // 1000
    by_coach = attempt.coach_played
    texts["win-title"] = say("win.shown_title" if by_coach else "win.title")
    texts["win-time"] = duration(seconds)
    texts["win-moves"] = str(moves)
    view.shown["win-records"] = bool(records) and not attempt.played_on
    broken = listed([say("record." + name) for name in records])
    texts["win-records"] = say("win.records", records=broken)
    kind = "win.strict" if attempt.strict else "win.clean"
    kind = "win.shown" if by_coach else "win.helped" if attempt.help else kind
    kind = "win.practice" if attempt.practice else "win.settled" if attempt.played_on else kind
    texts["win-kind"] = say(kind)
    par = app.coach.par(attempt.start)
    view.shown["win-par"] = app.limits.has_par(app.start) and (
        par is not None or app.coach.searcher.can_search
    )
    view.enabled["win-par-watch"] = par is not None
    key = "par.coming" if par is None else "par.also_won" if par.won else "par.beaten"
    texts["win-par-text"] = say(key)
    view.shown["win-rival"] = bool(attempt.rival)
    if attempt.rival:
        texts["win-rival"] = _comparison(attempt.rival, moves, seconds, own=not by_coach)


def _comparison(rival: list[int], moves: int, seconds: int, *, own: bool) -> str:
    """Only a win of the player's `own` can beat one of the friend's own."""
    ending, their_moves, their_seconds = rival
    text = say(
        {WON: "friend.won", STOPPED: "friend.stopped"}.get(ending, "friend.shown"),
        moves=say("figure.moves", count=their_moves),
        time=duration(their_seconds),
    )
    faster, shorter = seconds < their_seconds, moves < their_moves
    if not (own and ending == WON and (faster or shorter)):
        return text
    if faster and shorter:
        return text + " " + say("friend.slower_and_longer")
    return text + " " + say("friend.slower" if faster else "friend.longer")
