"""Habits: the quiet review of finished games, its part of Statistics, and its examples."""

from haven.app.dispatcher import Commands, on_table, run
from haven.app.frame.view_model import Dialog
from haven.app.state import App
from haven.engine.rules import Rules
from haven.features.habits import reviewing


def _add_habits(app: App, dialog: Dialog, variants: list[Rules]) -> None:
    from haven.features.habits.section import add_habits  # not needed to start a game

    add_habits(app, dialog, variants)


def _show_example(app: App, value: str) -> None:
    from haven.features.habits.example import show_example

    show_example(app, value)


def _back_to_statistics(app: App, game: str) -> None:
    run(app, "close-viewer")
    run(app, "open-statistics", game)


COMMANDS: Commands = {
    "add-habits": _add_habits,
    "habits-example": on_table(_show_example),
    "habits-back": _back_to_statistics,
}

follow = reviewing.follow
