"""A whole board for the draft, from a paste or a file."""

from __future__ import annotations

from typing import TYPE_CHECKING

from haven.app.dialogs.desk import Desk, at_desk, draft_from, replace, show
from haven.app.drafts import is_same
from haven.app.view_model import Dialog
from haven.boards.errors import BoardError
from haven.boards.read import SIZE_LIMIT, read_board
from haven.engine.errors import CodedError
from haven.player.links import parse_link
from haven.player.start import Entered
from haven.words.catalogue import say

if TYPE_CHECKING:
    from haven.app.controls import Command
    from haven.app.state import App
    from haven.boards.read import Reading
    from haven.engine.rules import Rules

FILE_LIMIT = 2 * SIZE_LIMIT  # bytes, as UTF-16


def _board(desk: Desk, error: str = "", *, ambiguous: bool = False) -> Dialog:
    dialog = Dialog("board", desk)
    dialog.texts["board-error"] = error
    dialog.shown["board-layouts"] = ambiguous
    return dialog


def _read(app: App, desk: Desk, text: str, layout: str = "") -> Dialog:
    """The field keeps its text until that has been read, also while the dialog is closed."""
    if "#position/" in text:
        return _read_link(app, desk, text[text.index("#position/") + 1 :].split()[0])
    try:
        reading = _read_as_any(text, desk.editor.draft.rules, layout)
    except BoardError as error:
        dialog = _board(desk, str(error), ambiguous=error.ambiguous)
        if len(text) <= SIZE_LIMIT:
            dialog.values["board-text"] = text
        return dialog
    dialog = replace(app, desk, reading.draft, " ".join(reading.notes), strict=True)
    desk.pasted = text, layout, reading
    dialog.values["board-text"] = ""
    return dialog


def _read_link(app: App, desk: Desk, link: str) -> Dialog:
    try:
        start = parse_link(link)
    except CodedError as error:
        return _board(desk, say(error.code, **error.arguments))
    assert isinstance(start, Entered)
    return replace(app, desk, draft_from(start), strict=True)


def _read_as_any(text: str, chosen: Rules, layout: str) -> Reading:
    """The game that is chosen settles a tie, and is tried where the shape implies none."""
    try:
        return read_board(text, layout=layout, prefer=chosen)
    except BoardError as error:
        if error.code != "board.no_game":
            raise
    reading = read_board(text, chosen, layout=layout)
    reading.notes.insert(0, say("board.read_as", game=chosen.title))
    return reading


def read_again(desk: Desk, rules: Rules) -> Reading | None:
    """The board that was just pasted, as another game that its note has named."""
    if desk.pasted is None:
        return None
    text, layout, reading = desk.pasted
    if not (rules in reading.rivals and is_same(reading.draft, desk.editor.draft)):
        return None
    try:
        again = read_board(text, rules, layout=layout)
    except BoardError:
        return None
    again.rivals = reading.rivals + [reading.draft.rules]
    return again


def offer_file(app: App, size: int, text: str | None) -> None:
    """A chosen file: its bytes, and its text unless it is too large or cannot be read."""

    def refuse(_: App, desk: Desk, key: str) -> Dialog:
        return _board(desk, say(key, limit=SIZE_LIMIT))

    if text is not None:
        COMMANDS["enter-read"](app, text)
    else:
        at_desk(refuse)(app, "enter.too_large" if size > FILE_LIMIT else "backup.unreadable")


COMMANDS: dict[str, Command] = {
    "enter-board": at_desk(lambda _, desk, __: _board(desk)),
    "enter-back": at_desk(lambda app, desk, _: show(app, desk)),
    "enter-read": at_desk(_read),
    "enter-rows": at_desk(lambda app, desk, text: _read(app, desk, text, "rows")),
    "enter-columns": at_desk(lambda app, desk, text: _read(app, desk, text, "columns")),
    "enter-file": lambda app, _: app.shell.choose_file("board-file"),
}
