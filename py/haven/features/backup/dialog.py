"""Back up and Restore. A chosen file is read and shown before anything changes."""

from haven.app import games
from haven.app.frame.dialogs import ask
from haven.app.frame.view_model import Dialog
from haven.app.moves import catch_up
from haven.app.ports import ReadFile
from haven.app.state import App
from haven.engine.rules import find_rules
from haven.i18n.catalogue import listed, say
from haven.i18n.figures import name_day
from haven.storage.backup import (
    SIZE_LIMIT,
    Backup,
    BackupError,
    Holdings,
    backup_name,
    read_backup,
    write_backup,
)
from haven.storage.restore import Merge, merge_in, replace_all
from haven.storage.settings import Settings
from haven.storage.start import Daily, Entered, Start
from haven.storage.waiting_games import starts_in_progress


def backups(app: App, backup: Backup | None = None, result: str = "", error: str = "") -> Dialog:
    dialog = Dialog("backups", backup)
    dialog.texts["backup-result"] = result
    dialog.texts["backup-error"] = error
    dialog.shown["backup-start"] = backup is None
    dialog.shown["restore-choice"] = backup is not None
    if backup is not None:
        dialog.focus = "restore-merge"
        made = name_day(backup.made)
        told = [say("backup.holds", date=made, **_in_figures(backup.holdings))]
        if unknown := backup.holdings.unknown_games:
            told.append(say("backup.unknown", count=len(unknown), games=listed(unknown)))
        dialog.texts["restore-holds"] = " ".join(told)
    dialog.shown["persistence"] = app.shell.asks_to_persist and backup is None
    return dialog


def _in_figures(holdings: Holdings) -> dict[str, str]:
    return {
        "results": say("figure.finished_games", count=holdings.results),
        "wins": say("figure.wins", count=holdings.wins),
        "games": say("figure.games", count=holdings.games_in_progress),
    }


def back_up(app: App) -> None:
    app.session.save()
    today = app.host.today()
    app.shell.download(backup_name(today), write_backup(app.store, today))
    app.open(backups(app, result=say("backup.made", name=backup_name(today))))


def persist(app: App) -> None:
    def done(granted: bool) -> None:
        if app.dialog is not None and app.dialog.name == "backups":
            app.open(backups(app, result=say("backup.kept" if granted else "backup.not_kept")))

    app.shell.persist(done)


def choose_backup(app: App) -> None:
    app.open(backups(app))
    app.shell.choose_file("restore-file")


def read_file(app: App, read: ReadFile) -> None:
    read(SIZE_LIMIT, lambda size, text: _offer(app, size, text))


def _offer(app: App, size: int, text: str | None) -> None:
    """A chosen file: its bytes, and its text unless it is too large or cannot be read."""
    if text is None:
        _refuse(app, "backup.too_large" if size > SIZE_LIMIT else "backup.unreadable")
        return
    try:
        app.open(backups(app, read_backup(text)))
    except BackupError as error:
        _refuse(app, error.code)


def restore_offered(app: App, how: str) -> None:
    """Replace says what will go, and asks."""
    if app.dialog is None or app.dialog.name != "backups" or app.dialog.subject is None:
        return
    backup = app.dialog.subject
    if how == "merge":
        _restore(app, backup, merge=True)
        return
    ask(
        app,
        say("question.replace"),
        say("question.replace_text", **_in_figures(Holdings(app.store))),
        say("question.replace_yes"),
        lambda: _restore(app, backup, merge=False),
        say("question.replace_no"),
    )


def _restore(app: App, backup: Backup, *, merge: bool) -> None:
    catch_up(app)
    app.session.save_clock()
    stays = merge and app.attempt.in_progress
    try:
        if merge:
            told = _tell_merge(merge_in(app.store, backup))
        else:
            replace_all(app.store, backup)
            told = say("backup.restored")
    except BackupError as error:
        _refuse(app, error.code)
        return
    app.settings.reload()
    if not stays:
        app.session.let_go()
    if not games.resume(app, app.session.key if stays else _key_to_show(app, backup)):
        games.resume_the_last_game(app)
    app.open(backups(app, result=told))


def _tell_merge(merge: Merge) -> str:
    saves, told = merge.saves, []
    if merge.results:
        wins = say("figure.wins", count=merge.wins)
        told.append(say("merge.results", count=merge.results, wins=wins))
    for key, count in (
        ("merge.added", saves.added),
        ("merge.advanced", len(saves.advanced)),
        ("merge.forked", saves.forked),
    ):
        if count:
            told.append(say(key, count=count))
    return " ".join([say("merge.done")] + (told or [say("merge.nothing")]))


def _key_to_show(app: App, backup: Backup) -> str:
    """Of the game that was last played where the backup was made, else of any in progress."""
    theirs = Settings(backup.store)
    kind = Entered if theirs.is_on("entered") else Daily if theirs.is_on("daily") else Start
    last = kind.key_for(find_rules(theirs["game"]))
    going = [key for key, start in starts_in_progress(app.store) if key == start.save_key]
    return last if last in going or not going else going[0]


def _refuse(app: App, code: str) -> None:
    app.open(backups(app, error=say("backup.not_restored", cause=say(code))))
