"""What a command is, and the two usual ways to make one."""

from __future__ import annotations

from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from collections.abc import Callable

    from haven.app.state import App

    Command = Callable[[App, str], None]


def closing(command: Command) -> Command:
    """A command that acts on the table closes the dialog that it came from."""

    def run(app: App, value: str) -> None:
        app.close_dialog()
        command(app, value)

    return run


def plain(action: Callable[[App], None]) -> Command:
    return closing(lambda app, _: action(app))
