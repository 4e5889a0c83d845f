"""Statistics: a variant's totals, chart, calendar and recent games, or those of all variants."""

from haven.app.dispatcher import run
from haven.app.frame.calendar import month_cells
from haven.app.frame.dialogs import ask
from haven.app.frame.view_model import Dialog, Element
from haven.app.state import App
from haven.engine.rules import VEGAS, Rules, find_rules
from haven.features.statistics.progress import add_progress, bars
from haven.features.statistics.recent import add_recent
from haven.i18n.catalogue import say
from haven.i18n.figures import duration, money, name_month, percentage
from haven.i18n.game_groups import in_order
from haven.storage import results
from haven.storage.balance import Balance
from haven.storage.daily_streak import shift_month
from haven.storage.ledger import load_all_results, load_statistics
from haven.storage.progress import has_fewest_cells
from haven.storage.recent_games import RECENT_LIMIT
from haven.storage.results import Result
from haven.storage.score import best_score, has_best_score
from haven.storage.statistics import TOTALS, Statistics

ALL = "all"
_CHARTED = 30
_LISTED = 15
_SUMMED = ("played", "won", "clean", "practice")
_OF_ONE_GAME = ("streak", "best_streak", "best_time", "fewest_moves")
_COLUMNS = ("played", "won", "rate", "best_streak", "best_time", "best_score")


def open_statistics(app: App, game: str = "", months: int = 0, listed: int = _LISTED) -> None:
    """For the game on the table, unless one is named. `months` counts from this one."""
    game = game or app.start.rules.id
    dialog = Dialog("statistics", (game, months, listed))
    choices = [(ALL, say("statistics.all"))] + [(rules.id, rules.title) for rules in in_order()]
    dialog.lists["statistics-game"] = [Element("option", it, value=name) for name, it in choices]
    dialog.values["statistics-game"] = game
    variants = in_order() if game == ALL else [find_rules(game)]
    found = [(rules, _load(app, rules, listed)) for rules in variants]
    dialog.shown["by-game"] = game == ALL and any(each.totals["played"] for _, each in found)
    dialog.shown["one-game"] = game != ALL
    for name in _OF_ONE_GAME:
        dialog.shown[name + "-total"] = game != ALL
    dialog.shown["best_score-total"] = game != ALL and has_best_score(variants[0])
    dialog.shown["fewest_cells-total"] = game != ALL and has_fewest_cells(variants[0])
    has_balance = game != ALL and variants[0].scoring == VEGAS
    dialog.shown["balance-part"] = has_balance
    if has_balance:
        balance = Balance(app.store, game).amount()
        dialog.texts["total-balance"] = money(balance)
        dialog.enabled["reset-balance"] = balance != 0
    if game == ALL:
        _add_all_games(dialog, found)
    else:
        _add_one_game(app, dialog, found[0][0], found[0][1], months)
    run(app, "add-habits", dialog, variants)
    dated = [
        (each.minute if game == ALL else 0, i, rules.id, each.code)
        for rules, own in found
        for i, each in enumerate(own.recent(listed + 1))
    ]
    latest = [(each[2], results.Result(each[3])) for each in sorted(dated, reverse=True)[:listed]]
    add_recent(app, dialog, latest, named=game == ALL)
    dialog.shown["more-games"] = listed < min(RECENT_LIMIT, len(dated))
    app.open(dialog)


def _load(app: App, rules: Rules, listed: int) -> Statistics:
    found = load_statistics(app.store, rules.id)
    enough = len(found) > listed or len(found) >= found.counted
    return found if enough else load_all_results(app.store, rules.id)


def turn_month(app: App, months: str = "0") -> None:
    if app.dialog is not None and app.dialog.name == "statistics":
        game, shown, listed = app.dialog.subject
        open_statistics(app, game, shown + int(months), listed)


def reset_balance(app: App) -> None:
    if app.dialog is None or app.dialog.name != "statistics":
        return
    game = app.dialog.subject[0]

    def reset() -> None:
        Balance(app.store, game).reset()
        open_statistics(app, game)

    amount = money(Balance(app.store, game).amount())
    text = say("balance.text", game=find_rules(game).title, amount=amount)
    ask(app, say("balance.question"), text, say("balance.yes"), reset, say("balance.no"))


def list_more(app: App) -> None:
    if app.dialog is not None and app.dialog.name == "statistics":
        game, months, listed = app.dialog.subject
        open_statistics(app, game, months, min(RECENT_LIMIT, 2 * listed))


def _add_one_game(app: App, dialog: Dialog, rules: Rules, found: Statistics, months: int) -> None:
    for name, text in _figures(found.totals, best_score(rules, found)).items():
        dialog.texts["total-" + name] = text
    recent = found.recent(2 * _CHARTED)
    _add_chart(dialog, [each for each in recent if not each.flags & results.PRACTICE][-_CHARTED:])
    today = app.host.today()
    month = shift_month(today, months)
    dialog.texts["calendar-month"] = name_month(month)

    def cell(day: str, kind: str, spoken: str) -> Element:
        told = Element("span", spoken, css="unseen")
        return Element(
            "li", str(int(day[8:])), told, css=kind, aria_current="date" * (day == today)
        )

    dialog.lists["calendar"] = month_cells(month, found.months.get(month, ""), cell)
    add_progress(app, dialog, rules, found, lambda: turn_month(app))


def _add_all_games(dialog: Dialog, found: list[tuple[Rules, Statistics]]) -> None:
    totals = {name: sum([each.totals[name] for _, each in found]) for name in TOTALS}
    texts = _figures(totals, None)
    for name in _SUMMED + ("helped", "rate"):
        dialog.texts["total-" + name] = texts[name]
    rows = dialog.lists["by-game-rows"] = []
    for rules, each in found:
        if each.totals["played"]:
            texts = _figures(each.totals, best_score(rules, each))
            figures = [Element("td", texts[name]) for name in _COLUMNS]
            rows.append(Element("tr", Element("th", rules.title, scope="row"), *figures))


def _figures(totals: dict[str, int], score: int | None) -> dict[str, str]:
    won, none = totals["won"], say("figure.none")
    texts = {name: say("figure.whole", count=totals[name]) for name in TOTALS}
    texts["helped"] = say("figure.whole", count=won - totals["clean"])
    texts["rate"] = percentage(won, totals["played"])
    texts["best_time"] = duration(totals["best_time"])
    texts["best_score"] = none if score is None else say("figure.whole", count=score)
    if not won:
        texts["best_time"] = texts["fewest_moves"] = none
    return texts


def _add_chart(dialog: Dialog, charted: list[Result]) -> None:
    longest = max([result.seconds for result in charted] + [1])
    dialog.lists["chart"] = bars(
        [(each.kind, 15 + 85 * each.seconds // longest) for each in charted]
    )
    wins = len([result for result in charted if result.flags & results.WON])
    dialog.attributes["chart aria-label"] = say(
        "statistics.chart",
        wins=say("figure.wins", count=wins),
        games=say("figure.games", count=len(charted)),
    )
