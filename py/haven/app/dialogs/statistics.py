"""Statistics: a variant's totals, its chart, its calendar of daily deals and its recent games."""

from __future__ import annotations

from datetime import date
from typing import TYPE_CHECKING

from haven.app.dialogs.progress import add_progress
from haven.app.view_model import Dialog
from haven.engine.rules import VARIANTS, find_rules
from haven.player import results
from haven.player.ledger import load_statistics
from haven.player.statistics import DAY_MISSED, DAY_PLAYED, DAY_WON, TOTALS
from haven.words.catalogue import say
from haven.words.figures import duration, percentage

if TYPE_CHECKING:
    from haven.app.state import App
    from haven.player.results import Result

_CHARTED = 30
_LISTED = 15
_DAY_KINDS = {DAY_MISSED: "", DAY_PLAYED: "played", DAY_WON: "won"}


def statistics(app: App, game: str = "", months: int = 0) -> Dialog:
    """For the game on the table, unless one is named. `months` counts from this one."""
    game = game or app.start.rules.id
    found, dialog = load_statistics(app.store, game), Dialog("statistics", (game, months))
    dialog.rows["statistics-game"] = [(rules.id, rules.title) for rules in VARIANTS]
    dialog.values["statistics-game"] = game
    _add_totals(dialog, found.totals)
    recent = found.recent(2 * _CHARTED)
    _add_chart(dialog, [each for each in recent if not each.flags & results.PRACTICE][-_CHARTED:])
    dialog.shown["no-recent"] = not recent
    dialog.rows["recent"] = [_listed(app, game, each) for each in reversed(recent[-_LISTED:])]
    _add_calendar(app, dialog, found.months, months)
    add_progress(app, dialog, find_rules(game), found, lambda: turn_month(app, 0))
    return dialog


def turn_month(app: App, months: int) -> None:
    if app.dialog is not None and app.dialog.name == "statistics":
        game, shown = app.dialog.subject
        app.open(statistics(app, game, shown + months))


def _add_totals(dialog: Dialog, totals: dict[str, int]) -> None:
    won = totals["won"]
    texts = {name: say("figure.whole", count=totals[name]) for name in TOTALS}
    texts["helped"] = say("figure.whole", count=won - totals["clean"])
    texts["rate"] = percentage(won, totals["played"])
    texts["best_time"] = duration(totals["best_time"])
    if not won:
        texts["best_time"] = texts["fewest_moves"] = say("figure.none")
    for name, text in texts.items():
        dialog.texts["total-" + name] = text


def _add_chart(dialog: Dialog, charted: list[Result]) -> None:
    """A row holds a bar's kind, and its height in percent."""
    longest = max([result.seconds for result in charted] + [1])
    dialog.rows["chart"] = [(each.kind, 15 + 85 * each.seconds // longest) for each in charted]
    wins = len([result for result in charted if result.flags & results.WON])
    dialog.attributes["chart aria-label"] = say(
        "statistics.chart",
        wins=say("figure.wins", count=wins),
        games=say("figure.games", count=len(charted)),
    )


def _listed(app: App, game: str, result: Result) -> tuple[str, str, str, str, str]:
    """A game's heading and figures, then its button's text, name and value."""
    heading = "statistics.daily" if result.flags & results.DAILY else "statistics.numbered"
    figures = say(
        "statistics.figures",
        date=app.host.name_date(result.minute),
        moves=say("figure.moves", count=result.moves),
        time=duration(result.seconds),
    )
    return (
        say(heading, result=say("result." + result.kind), number=result.number),
        figures,
        say("statistics.play_again"),
        say("statistics.play_deal_again", number=result.number),
        f"{game}/{result.number}/",
    )


def _add_calendar(app: App, dialog: Dialog, marked: dict[str, str], months: int) -> None:
    """A row holds a day's weekday (1 for Monday), its kind, that in words, and if it is today."""
    today = app.host.today()
    months += int(today[:4]) * 12 + int(today[5:7]) - 1
    first, following = [date(each // 12, each % 12 + 1, 1) for each in (months, months + 1)]
    key = f"{first.year}-{first.month:02d}"
    marks = marked.get(key, DAY_MISSED * 31)
    dialog.texts["calendar-month"] = app.host.name_month(first.year, first.month)
    rows = dialog.rows["calendar"] = []
    for i in range(following.toordinal() - first.toordinal()):
        kind, weekday = _DAY_KINDS.get(marks[i], ""), (first.weekday() + i) % 7 + 1
        rows.append((weekday, kind, kind and say("day." + kind), f"{key}-{i + 1:02d}" == today))
