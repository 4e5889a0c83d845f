"""The guard's panel, and its three answers."""

from haven.app.dispatcher import run
from haven.app.frame.view_model import ViewModel
from haven.app.moves import take_the_table
from haven.app.state import MOVED, App
from haven.features.guard.watch import Watch
from haven.i18n.catalogue import say
from haven.storage.attempt import UNDO


def add_panel(app: App, view: ViewModel) -> None:
    alarm, told = app.state_of(Watch).alarm, ""
    if alarm is not None and app.mode.at_play and not app.mode.by_coach:
        view.shown["guard"] = True
        since = app.history.cursor - alarm.step
        told = say("guard.earlier", count=since + 1) if since else say("guard.better")
    view.texts["guard-text"] = told


def try_again(app: App) -> None:
    """One Redo returns."""
    if take_the_table(app) and (alarm := app.state_of(Watch).alarm):
        app.session.note_help(UNDO)
        app.history.jump(alarm.step - 1)
        app.table_changed(MOVED, "guard.taken_back")


def ask_why(app: App) -> None:
    """The question stands until the player comes back."""
    if alarm := app.state_of(Watch).alarm:
        run(app, "why-not-step", alarm.step, alarm.weighing)


def play_on(app: App) -> None:
    """After a losing move, the panel of a lost game does not ask again."""
    watch = app.state_of(Watch)
    loses = watch.alarm is not None and watch.alarm.weighing is None
    watch.dismiss()
    if loses:
        run(app, "play-on")
    else:
        app.keep_in_step()
        app.draw()
