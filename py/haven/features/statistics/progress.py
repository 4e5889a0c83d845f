"""The part of Statistics that shows progress: strict games, mistakes, and moves over par."""

from typing import Callable

from haven.app.frame.view_model import Dialog, Element
from haven.app.state import App
from haven.coach.review.par import Par
from haven.engine.rules import Rules
from haven.i18n.catalogue import say
from haven.i18n.figures import percentage
from haven.storage.progress import Progress, Review, Win, note_par, strict_results
from haven.storage.results import Result
from haven.storage.start import Start
from haven.storage.statistics import Statistics

_PLOTTED = 30
_LOWEST_TOP = 50  # per cent, so that small mistakes look small
_LOWEST_TOP_OVER_PAR = 10  # moves


def add_progress(
    app: App, dialog: Dialog, rules: Rules, latest: Statistics, redraw: Callable[[], None]
) -> None:
    """`redraw` is called when the coach has played one more of the strict deals."""
    progress, strict = (
        Progress.load(app.store, rules.id),
        strict_results(app.store, rules.id, latest),
    )
    wins = len([each for each in strict if each.kind == "strict"])
    dialog.texts["strict-text"] = say(
        "progress.strict" if strict else "progress.no_strict",
        games=say("figure.games", count=len(strict)),
        wins=say("figure.whole", count=wins),
        rate=percentage(wins, len(strict)),
    )
    compared = [] if rules.face_up else strict
    _add_race(dialog, [each for each in compared if each.number in progress.par], progress)
    waiting = [each.number for each in compared if each.number not in progress.par]
    dialog.shown["race-waiting"] = bool(waiting)
    key = "progress.playing" if app.coach.worker.can_weigh(rules.id) else "progress.unplayed"
    dialog.texts["race-waiting"] = say(key, count=len(waiting))
    dialog.shown["mistakes-part"] = not rules.face_up
    _add_plot(dialog, progress.reviews[-_PLOTTED:])
    dialog.shown["par-part"] = rules.cells > 0
    _add_wins(dialog, progress.wins)
    cells = progress.fewest_cells
    dialog.texts["total-fewest_cells"] = say("figure.none") if cells is None else str(cells)
    if waiting:
        start = Start(rules, waiting[0])

        def played(par: Par) -> None:
            note_par(app.store, rules.id, start.number, won=par.won)
            redraw()

        if (known := app.coach.par(start)) is not None:
            app.host.later(0, lambda: played(known))
        else:
            app.coach.want_par(start, "statistics", played)


def _add_race(dialog: Dialog, games: list[Result], progress: Progress) -> None:
    dialog.shown["race"] = bool(games)
    dialog.texts["race-title"] = say("progress.same_deals", count=len(games))
    for side, wins in (
        ("you", len([each for each in games if each.kind == "strict"])),
        ("coach", len([each for each in games if progress.par[each.number]])),
    ):
        dialog.texts["race-" + side] = percentage(wins, len(games))
        dialog.styles["race-bar-" + side] = f"width:{100 * wins // max(len(games), 1)}%"


def bars(heights: list[tuple[str, int]]) -> list[Element]:
    """Of a chart, from each one's kind and its height in per cent."""
    return [
        Element("i", css=kind, style=f"grid-column:{i + 1};height:{height}%")
        for i, (kind, height) in enumerate(heights)
    ]


def _add_wins(dialog: Dialog, wins: list[Win]) -> None:
    """The chart has half the room below its line that it has above."""
    overs = [moves - par for _, _, moves, par in wins]
    top = max([max(over, -2 * over) for over in overs] + [_LOWEST_TOP_OVER_PAR])
    dialog.shown["par-plot"] = dialog.shown["par-key"] = bool(wins)
    dialog.lists["par-chart"] = bars(
        [
            ("over" if over else "level", 100 * over // top)
            if over >= 0
            else ("under", -200 * over // top)
            for over in overs
        ]
    )
    dialog.texts["par-top"] = say("progress.over_par", count=top)
    dialog.texts["par-text"] = _tell_wins(wins) if wins else say("progress.no_par")


def _tell_wins(wins: list[Win]) -> str:
    moves = say("figure.moves", count=round(sum([win[2] for win in wins]) / len(wins)))
    par = round(sum([win[3] for win in wins]) / len(wins))
    told = say("progress.par", count=len(wins), moves=moves, par=par)
    reached = len([win for win in wins if win[2] <= win[3]])
    if reached and len(wins) > 1:
        return told + " " + say("progress.par_reached", count=reached)
    return told


def _add_plot(dialog: Dialog, reviews: list[Review]) -> None:
    costs = [min(cost, 100) for _, _, cost in reviews]  # Luck can give back more to lose.
    top = max(costs + [_LOWEST_TOP])
    dialog.shown["mistakes-plot"] = bool(costs)
    dialog.lists["mistakes-chart"] = bars([("", 100 * cost // top) for cost in costs])
    dialog.texts["mistakes-top"] = say("progress.off_the_chance", percent=percentage(top, 100))
    dialog.texts["mistakes-text"] = say(
        "progress.mistakes" if costs else "progress.no_reviews",
        count=len(costs),
        percent=percentage(sum(costs), 100 * len(costs)),
    )
