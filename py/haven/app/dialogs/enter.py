"""Enter a position: the dialog with its palette, and the one for a whole board as text."""

from __future__ import annotations

from typing import TYPE_CHECKING

from haven.app.deals import play_deal
from haven.app.dialogs.palette import Palette
from haven.app.drafts import is_blank, is_same, is_saved, load_draft, save_draft
from haven.app.editor import Editor, blank_draft, copy_draft
from haven.app.view_model import Dialog
from haven.app.views.draft import add_draft
from haven.boards.draft import draft_of
from haven.boards.errors import BoardError
from haven.boards.faults import find_faults
from haven.boards.read import SIZE_LIMIT, read_board, read_cards
from haven.engine.cards import UNSEEN, parse_card
from haven.engine.rules import VARIANTS, find_rules
from haven.player.position_code import fill_in, pack_position
from haven.player.settings import DRAFTED
from haven.player.start import Entered
from haven.player.unknown import as_known
from haven.words.catalogue import say

if TYPE_CHECKING:
    from collections.abc import Callable

    from haven.app.controls import Command
    from haven.app.state import App
    from haven.boards.draft import Draft
    from haven.boards.read import Reading
    from haven.engine.rules import Rules

FILE_LIMIT = 2 * SIZE_LIMIT  # bytes, as UTF-16


class _Desk:
    """The subject of both dialogs."""

    def __init__(self, draft: Draft) -> None:
        self.editor = Editor(draft)
        self.palette = Palette()


def open_editor(app: App, _: str) -> None:
    """With the draft that was left unfinished, else that of the game on the table."""
    draft = load_draft(app.store, app.start.rules)
    for rules in VARIANTS:
        if app.settings.recall(DRAFTED) == [rules.id]:
            last = load_draft(app.store, rules)
            draft = last if find_faults(last) and not is_blank(last) else draft
    app.pause()
    app.open(_dialog(app, _Desk(draft)))


def _dialog(app: App, desk: _Desk, note: str = "", *, strict: bool = False) -> Dialog:
    dialog, draft = Dialog("enter", desk), desk.editor.draft
    add_draft(dialog, desk.editor, strict=strict)
    desk.palette.add_to(dialog, draft.rules, draft.left())
    dialog.rows["enter-game"] = [(rules.id, rules.title) for rules in VARIANTS]
    dialog.values["enter-game"] = draft.rules.id
    dialog.enabled["enter-clear"] = not is_blank(draft)
    dialog.shown["enter-table"] = not app.attempt.start.counts
    told = [note] if is_saved(app.store, draft) else [note, say("enter.not_saved")]
    dialog.texts["enter-note"] = " ".join(told).strip()
    return dialog


def _at_desk(action: Callable[[App, _Desk, str], Dialog | None]) -> Command:
    """It first adopts what another tab has made of the draft, and afterwards saves any change."""

    def run(app: App, value: str) -> None:
        desk = app.dialog.subject if app.dialog else None
        if not isinstance(desk, _Desk):
            return
        stored = load_draft(app.store, desk.editor.draft.rules)
        if is_same(stored, desk.editor.draft):
            dialog = action(app, desk, value)
        else:
            desk.editor.remember()
            desk.editor.load(stored)
            dialog = _dialog(app, desk, say("enter.other_tab"))
        if dialog is not None:
            app.open(dialog)

    return run


def _saved(app: App, desk: _Desk, note: str = "", *, strict: bool = False) -> Dialog:
    save_draft(app.store, desk.editor.draft)
    app.settings.remember(DRAFTED, desk.editor.draft.rules.id, 1)
    return _dialog(app, desk, note, strict=strict)


def _replace(app: App, desk: _Desk, draft: Draft, note: str = "", *, strict: bool) -> Dialog:
    """Undo brings back the draft that this one replaces, also in another variant."""
    if draft.rules is not desk.editor.draft.rules:
        desk.editor = Editor(load_draft(app.store, draft.rules))
    desk.editor.remember()
    desk.editor.load(draft)
    return _saved(app, desk, note, strict=strict)


def _point(app: App, desk: _Desk, place: str) -> Dialog:
    pile, index = place.split()
    desk.editor.point(pile, int(index))
    return _dialog(app, desk)


def _step(app: App, desk: _Desk, way: str) -> Dialog:
    piles, cards = way.split()
    desk.editor.step(int(piles), int(cards))
    return _dialog(app, desk)


def _suit(app: App, desk: _Desk, suit: str) -> Dialog:
    desk.palette.show_suit(suit)
    return _dialog(app, desk)


def _card(app: App, desk: _Desk, text: str) -> Dialog:
    face = UNSEEN if text == "?" else parse_card(text)
    desk.editor.remember()
    desk.editor.place(face)
    if face != UNSEEN:
        desk.palette.note_press(face)
    return _saved(app, desk)


def _typed(app: App, desk: _Desk, text: str) -> Dialog:
    """Enter on an empty field goes on to the next pile."""
    editor = desk.editor
    if not text.strip():
        return _step(app, desk, "1 0")
    try:
        faces = read_cards(text)
    except BoardError as error:
        return _refuse_typed(app, desk, str(error))
    editor.remember()
    for face in faces:
        if face == UNSEEN and not editor.takes_unknown:
            editor.undo()
            return _refuse_typed(app, desk, say("enter.must_be_named"))
        editor.place(face)
    dialog = _saved(app, desk)
    dialog.values["enter-typed"] = ""
    return dialog


def _refuse_typed(app: App, desk: _Desk, cause: str) -> Dialog:
    dialog = _dialog(app, desk)
    dialog.texts["enter-error"], dialog.texts["enter-progress"] = cause, ""
    return dialog


def _edit(app: App, desk: _Desk, what: str) -> Dialog:
    editor = desk.editor
    if what == "undo":
        editor.undo()
    elif what == "insert":
        editor.open_gap()
    else:
        editor.remember()
        if what == "clear":
            editor.load(blank_draft(editor.draft.rules))
        elif what == "rest":
            (editor.fit_stock if editor.stock_to_fit() else editor.send_rest_home)()
        else:
            (editor.remove if what == "remove" else editor.turn)()
    return _saved(app, desk, say("enter.cleared") if what == "clear" else "")


def _game(app: App, desk: _Desk, game: str) -> Dialog:
    """Each variant has its own draft. An empty one takes over cards that fit it."""
    old, rules = desk.editor.draft, find_rules(game)
    draft = load_draft(app.store, rules)
    if is_blank(draft) and not is_blank(old) and _fits(old, rules):
        return _replace(app, desk, copy_draft(old, rules), strict=False)
    desk.editor = Editor(draft)
    return _dialog(app, desk)


def _fits(draft: Draft, rules: Rules) -> bool:
    return is_same(blank_draft(draft.rules), blank_draft(rules))


def _from_table(app: App, desk: _Desk, _: str) -> Dialog:
    table = as_known(app.history, app.history.cursor, app.attempt.start.unknown)
    return _replace(app, desk, draft_of(table), strict=True)


def _play(app: App, desk: _Desk, _: str) -> Dialog | None:
    draft = desk.editor.draft
    if find_faults(draft):
        return _dialog(app, desk, strict=True)
    table, rules = draft.table(), draft.rules
    if find_faults(draft_of(table)):  # A whole run has gone home, and bared an unknown card.
        return _replace(app, desk, draft_of(table), strict=True)
    code = pack_position(table)
    if len(set(draft.left())) == 1:
        code = fill_in(rules, code)
    app.close_dialog()
    play_deal(app, Entered(rules, code))
    return None


def _board(desk: _Desk, error: str = "", *, ambiguous: bool = False) -> Dialog:
    dialog = Dialog("board", desk)
    dialog.texts["board-error"] = error
    dialog.shown["board-layouts"] = ambiguous
    return dialog


def _read(app: App, desk: _Desk, text: str, layout: str = "") -> Dialog:
    """The field keeps its text until that has been read, also while the dialog is closed."""
    try:
        reading = _read_as_any(text, desk.editor.draft.rules, layout)
    except BoardError as error:
        dialog = _board(desk, str(error), ambiguous=error.ambiguous)
        if len(text) <= SIZE_LIMIT:
            dialog.values["board-text"] = text
        return dialog
    dialog = _replace(app, desk, reading.draft, " ".join(reading.notes), strict=True)
    dialog.values["board-text"] = ""
    return dialog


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


def offer_file(app: App, size: int, text: str | None) -> None:
    """A chosen file: its bytes, and its text unless it is too large or cannot be read."""

    def refuse(_: App, desk: _Desk, key: str) -> Dialog:
        return _board(desk, say(key, limit=SIZE_LIMIT))

    if text is not None:
        COMMANDS["enter-read"](app, text)
    else:
        _at_desk(refuse)(app, "enter.too_large" if size > FILE_LIMIT else "backup.unreadable")


COMMANDS: dict[str, Command] = {
    "enter-point": _at_desk(_point),
    "enter-step": _at_desk(_step),
    "enter-suit": _at_desk(_suit),
    "enter-card": _at_desk(_card),
    "enter-unknown": _at_desk(_card),
    "enter-typed": _at_desk(_typed),
    "enter-edit": _at_desk(_edit),
    "enter-game": _at_desk(_game),
    "enter-table": _at_desk(_from_table),
    "enter-play": _at_desk(_play),
    "enter-board": _at_desk(lambda _, desk, __: _board(desk)),
    "enter-back": _at_desk(lambda app, desk, _: _dialog(app, desk)),
    "enter-read": _at_desk(_read),
    "enter-rows": _at_desk(lambda app, desk, text: _read(app, desk, text, "rows")),
    "enter-columns": _at_desk(lambda app, desk, text: _read(app, desk, text, "columns")),
    "enter-file": lambda app, _: app.shell.choose_file("board-file"),
}
