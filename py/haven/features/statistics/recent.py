"""The list of finished games in Statistics, and replaying those whose moves are kept."""

from haven.app.dispatcher import run
from haven.app.frame.summaries import with_ending
from haven.app.frame.view_model import Dialog, game_row
from haven.app.games import play_deal
from haven.app.state import App
from haven.engine.rules import find_rules
from haven.i18n.catalogue import say
from haven.i18n.figures import duration, name_day
from haven.storage import results
from haven.storage.links import Replay
from haven.storage.recent_games import load_recent, recent_key
from haven.storage.results import Result
from haven.storage.start import Daily, Start
from haven.storage.store import RECENT_KEY


def add_recent(app: App, dialog: Dialog, games: list[tuple[str, Result]], *, named: bool) -> None:
    kept = set(app.store.keys(RECENT_KEY))
    rows = dialog.lists["recent"] = []
    for game, result in games:
        number = result.number
        heading = _heading(app, game, result)
        if named:
            heading = say("statistics.of_game", game=find_rules(game).title, heading=heading)
        figures = say(
            "statistics.figures",
            date=app.host.name_date(result.minute),
            moves=say("figure.moves", count=result.moves),
            time=duration(result.seconds),
        )
        figures = with_ending(app, figures, game, result)
        buttons = []
        if recent_key(game, result) in kept:
            buttons.append(_button("replay", number, "replay-kept", f"{game}/{result.code}"))
            buttons.append(_button("review", number, "review-kept", f"{game}/{result.code}"))
        again = f"{game}/{number}/{_day_of(app, game, result)}"
        buttons.append(_button("play_again", number, "play-again", again))
        rows.append(game_row(heading, figures, buttons))
    dialog.shown["no-recent"] = not games


def _heading(app: App, game: str, result: Result) -> str:
    kind = say("result." + result.kind)
    if not result.flags & results.DAILY:
        return say("statistics.numbered", result=kind, number=result.number)
    if day := _day_of(app, game, result):
        return say("statistics.dated", result=kind, day=name_day(day))
    return say("statistics.daily", result=kind, number=result.number)


def _day_of(app: App, game: str, result: Result) -> str:
    """A daily deal's date is known for as long as its moves are kept."""
    kept = app.store.peek(recent_key(game, result)) if result.flags & results.DAILY else None
    return str((kept or {}).get("day", ""))


def _button(name: str, number: int, command: str, value: str) -> tuple[str, str, str, str]:
    return say("statistics." + name), say(f"statistics.{name}_named", number=number), command, value


def play_again(app: App, value: str) -> None:
    """`GAME/NUMBER/DAY`, where only a daily deal has a day."""
    game, number, day = value.split("/")
    rules = find_rules(game)
    play_deal(app, Daily(rules, int(number), day) if day else Start(rules, int(number)))


def open_kept(app: App, value: str, command: str) -> None:
    game, code = value.split("/")
    rules, result = find_rules(game), Result(code)
    history = load_recent(app.store, rules, result)
    if history is None:
        app.show_status("play.not_kept")
        return
    daily, shown = bool(result.flags & results.DAILY), bool(result.flags & results.SHOWN)
    replay = Replay(Start(rules, result.number), result.seconds, history, daily=daily, shown=shown)
    replay.own_result = result
    run(app, command, replay)
