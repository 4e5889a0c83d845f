"""Asking the coach during a game: Hint, Nudge, Rewind, Show me, Solution and Think longer."""

from haven.app.dispatcher import Commands, in_mode, on_table
from haven.app.frame.view_model import ViewModel
from haven.app.state import App
from haven.features.hints import coach_dialog, hint, lost_game, think_longer
from haven.features.hints.mode import Hinting
from haven.features.hints.rewind import rewind
from haven.features.hints.show_me import show_me
from haven.features.hints.solution import Following, show_solution

COMMANDS: Commands = {
    "open-coach": coach_dialog.open_coach,
    "way": coach_dialog.choose_way,
    "hint": on_table(hint.hint),
    "nudge": on_table(hint.nudge),
    "drop-hint": in_mode(Hinting, Hinting.close_hint),
    "rewind": on_table(rewind),
    "play-on": on_table(lost_game.play_on),
    "show-me": on_table(show_me),
    "think-longer": on_table(think_longer.think_longer),
    "leave-undecided": on_table(lambda app: think_longer.offer(app, False)),
    "cancel-search": on_table(think_longer.cancel_search),
    "solution": on_table(show_solution),
    "copy-solution": in_mode(Following, Following.copy),
    "print": lambda app: app.shell.print_page(),
}

follow = lost_game.follow


def draw(app: App, view: ViewModel) -> None:
    coach_dialog.offer_why_not(app, view)
    lost_game.add_panel(app, view)
    think_longer.add_panel(app, view)
