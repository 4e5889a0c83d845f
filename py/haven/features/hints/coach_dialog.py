"""The coach's dialog, and its choice between Seeing, Fair and Strict."""

from haven.app.frame.bar import link_target
from haven.app.frame.dialogs import ask
from haven.app.frame.view_model import Dialog, ViewModel
from haven.app.state import App
from haven.coach.worker.client import FAILED, HELD
from haven.features.hints.think_longer import longer_thought
from haven.i18n.catalogue import say
from haven.storage.attempt import LEFT_STRICT
from haven.storage.settings import CHOICES, SEEING, STRICT


def open_coach(app: App) -> None:
    dialog, worker, needs = Dialog("coach"), app.coach.worker, app.shell.coach_needs
    attempt, shown, way = app.attempt, dialog.shown, app.permissions.way
    for each in CHOICES["coach"]:
        dialog.attributes[f"way-{each} aria-pressed"] = "true" if each == way else "false"
        dialog.enabled["way-" + each] = app.permissions.offers(each)
    shown["coach-unknown"] = bool(attempt.start.unknown)
    barred = _is_barred(app)
    blind = not app.permissions.sees_all(app.start)
    shown["coach-sees"] = way == SEEING and not app.start.rules.face_up
    shown["coach-late"] = barred and not (
        attempt.is_held_strict if attempt.started else app.session.may_be_strict()
    )
    shown["coach-rewind"] = not (barred or blind)
    shown["coach-review"] = shown["coach-show-me"] = shown["coach-outlook"] = not barred
    shown["coach-guard"] = not (barred or attempt.start.unknown)
    shown["coach-solution"] = not barred and app.permissions.shows_all(app.history)
    seconds = 0 if app.coach.thinks_longer else longer_thought(app)
    shown["coach-longer"] = bool(seconds)
    dialog.texts["about-longer"] = say("longer.about", count=seconds // 60)
    shown["coach-end"] = barred and attempt.awaits_result
    dialog.texts["about-show-me"] = say("coach.about_playing" if blind else "coach.about_winning")
    shown["coach-retry"] = worker.state in (FAILED, HELD) or app.start.rules.id in worker.lacking
    shown["coach-download"] = not (worker.may_download or needs)
    shown["coach-needs"] = bool(needs)
    dialog.texts["coach-needs"] = say("notice.coach_too_old", browsers=needs)
    dialog.attributes["chance-link target"] = link_target(app)
    app.open(dialog)


def offer_why_not(app: App, view: ViewModel) -> None:
    """With the frame, since its key must also work while the dialog is closed."""
    view.shown["coach-why-not"] = not (_is_barred(app) or app.position.is_won())


def _is_barred(app: App) -> bool:
    return app.permissions.bars_help and app.mode.replay is None


def choose_way(app: App, way: str) -> None:
    """Leaving Strict in the middle of a game costs the strict win, so it asks first."""
    attempt = app.attempt

    def choose() -> None:
        if way != STRICT and app.attempt is attempt and attempt.is_held_strict:
            app.note_help(LEFT_STRICT)
        app.settings.choose("coach", way)
        app.keep_in_step()
        open_coach(app)

    if way != STRICT and attempt.is_held_strict:
        title, text = say("question.leave_strict"), say("question.leave_strict_text")
        ask(app, title, text, say("question.leave_strict_yes"), choose)
    else:
        choose()
