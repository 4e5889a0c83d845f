"""The panel of a won game."""

from haven.app.frame.summaries import compare_with_friend, name_par, name_score
from haven.app.frame.view_model import ViewModel
from haven.app.state import App
from haven.coach.notes import MovePar
from haven.engine.rules import SPIDER, find_rules
from haven.i18n.catalogue import listed, say
from haven.i18n.figures import duration, name_day
from haven.storage.attempt import TOLD_BEFORE
from haven.storage.score import score


def add_win(app: App, view: ViewModel) -> None:
    texts, attempt, records = view.texts, app.attempt, app.session.records
    cursor, seconds = attempt.history.cursor, app.session.milliseconds() // 1000
    moves = attempt.history.moves_at(cursor)
    view.shown["win"] = True
    by_coach = attempt.coach_played
    texts["win-title"] = say("win.shown_title" if by_coach else "win.title")
    texts["win-time"] = duration(seconds)
    texts["win-moves"] = str(moves)
    points, (streak, days, made_up) = score(attempt.history, cursor), app.session.streaks()
    counts = view.shown["win-streak-figure"] = attempt.start.counts
    view.shown["win-score-figure"] = counts and points is not None
    texts["win-score"] = name_score(attempt.history)
    texts["win-streak"] = say("figure.whole", count=streak)
    _add_daily(app, view, days, made_up=made_up)
    view.attributes["win class"] = "win with-par" if attempt.start.rules.cells else "win"
    if attempt.start.rules.cells:
        _add_par_and_best(app, view, moves)
    if "fewest_moves" in records and attempt.start.rules.scoring == SPIDER and points:
        records = ["best_score"] + records
    view.shown["win-records"] = bool(records) and not attempt.played_on
    broken = listed([say("record." + name) for name in records])
    texts["win-records"] = say("win.records", records=broken)
    kind = "win.strict" if attempt.strict else "win.clean"
    kind = "win.shown" if by_coach else "win.helped" if attempt.help else kind
    kind = "win.told_before" if attempt.help == [TOLD_BEFORE] else kind
    kind = "win.practice" if attempt.practice else "win.settled" if attempt.played_on else kind
    texts["win-kind"] = say(kind if counts else "win.entered")
    par = app.coach.par(attempt.start)
    view.shown["win-par"] = app.permissions.has_par(app.start) and (
        par is not None or app.coach.worker.can_weigh(attempt.start.rules.id)
    )
    view.shown["win-par-watch"] = par is not None
    key = "par.coming" if par is None else "par.also_won" if par.won else "par.beaten"
    texts["win-par-text"] = say(key)
    view.shown["win-rival"] = bool(attempt.rival)
    if attempt.rival:
        texts["win-rival"] = compare_with_friend(app)


def _add_par_and_best(app: App, view: ViewModel, moves: int) -> None:
    par, wins, own = app.par(), app.session.wins_of_deal(), app.session.own_win()
    view.shown["win-again"] = view.shown["win-par-figure"] = True
    view.texts["win-par-moves"] = name_par(app)
    told = [] if par is None else [_tell_par(par, None if app.attempt.coach_played else moves)]
    if wins:
        best = min([each.moves for each in wins])
        view.shown["win-best-figure"], view.texts["win-best"] = True, str(best)
    others = [each.moves for each in wins if each is not own]
    if own is not None and others and moves < min(others):
        told.append(say("win.best_beaten", count=min(others) - moves))
    view.shown["win-compared"], view.texts["win-compared"] = bool(told), "\n".join(told)


def _tell_par(par: MovePar, own_moves: int | None) -> str:
    """A player who did not reach it is told what it is."""
    if own_moves is None or own_moves > par.moves:
        return say("win.par_shortest" if par.shortest else "win.par_found")
    if own_moves < par.moves:
        return say("win.par_beaten", count=par.moves - own_moves)
    return say("win.par_matched_shortest" if par.shortest else "win.par_matched")


def _add_daily(app: App, view: ViewModel, days: int, *, made_up: bool) -> None:
    attempt = app.attempt
    daily = bool(attempt.start.day)
    for name in ("win-daily", "win-today", "win-leave"):
        view.shown[name] = daily
    view.shown["win-new"] = not daily
    view.texts["win-leave"] = say("today.leave", game=find_rules(app.settings["own_game"]).name)
    key = "win.days" if days and not attempt.late else "win.made_up" if made_up else "win.daily"
    named = name_day(attempt.start.day) if daily else ""
    view.texts["win-daily"] = say(key, count=days, day=named)
