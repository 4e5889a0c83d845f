"""The bar of buttons, the outlook, the status line, the facts and the notices."""

from haven.app.dispatcher import FEATURES
from haven.app.frame.summaries import name_par
from haven.app.frame.view_model import ViewModel
from haven.app.state import App
from haven.coach.advice import OFF, THINKING, Assessment
from haven.coach.notes import UNWINNABLE, WINNABLE
from haven.engine.rules import PEAKS, VEGAS
from haven.i18n import chances
from haven.i18n.catalogue import say
from haven.i18n.figures import duration, money, short_day, signed
from haven.storage.score import score
from haven.storage.settings import SEEING


def frame(app: App) -> ViewModel:
    """With what the features and the mode add to it."""
    view, mode, messages = ViewModel(), app.mode, app.messages
    texts, attributes, rules = view.texts, view.attributes, mode.start.rules
    won = mode.position.is_won()

    stuck = mode.at_play and app.assess().stuck
    attributes["table data-state"] = "won" if won else "stuck" if stuck else "playing"
    attributes["table data-game"] = rules.id
    attributes["table data-marks"] = ""
    attributes["table data-numbered"] = "true" if mode.cites_columns else ""
    attributes["app class"] = "" if mode.at_play else "looking"
    attributes["app data-code"] = "whole" if len(app.features) == len(FEATURES) else ""
    attributes["learn-link href"] = "learn/" + rules.page + ".html"
    attributes["learn-link target"] = attributes["privacy-link target"] = link_target(app)
    texts["title"] = say("frame.title", game=rules.title)
    texts["game-name"] = rules.name
    texts["game-level"] = rules.level

    helps = mode.at_play and not app.permissions.bars_help
    view.enabled["undo"] = helps and mode.index > 0
    view.enabled["redo"] = helps and mode.index < mode.history.last
    view.enabled["hint"] = view.enabled["nudge"] = helps and not won
    _add_outlook(app, view, won=won)

    texts["status"] = messages.status
    if messages.spoken:
        texts["spoken"] = messages.spoken
    view.shown["notice"] = bool(messages.notices)
    texts["notice-text"] = "\n".join([text for _, text in messages.notices])
    _add_deal(app, view)
    _add_facts(app, view)

    for add_panels in app.panels:
        add_panels(app, view)
    mode.add_to(view)
    extras = [view.shown[name + "-fact"] for name in ("time", "score", "balance", "pass")]
    kind = " many" if sum(extras) > 2 else " with-par" if view.shown["par-fact"] else ""
    attributes["facts class"] = "facts" + kind
    return view


def link_target(app: App) -> str:
    """A game that could not be saved must stay open."""
    return "_blank" if app.store.unsaved else ""


def _add_deal(app: App, view: ViewModel) -> None:
    texts, start, replay = view.texts, app.start, app.mode.replay
    view.attributes["table data-deal"] = texts["deal-number"] = str(start.number)
    practice = app.attempt.practice and not (start.day or replay)
    kind = "daily" if replay and replay.daily else "practice" if practice else start.kind
    texts["deal-kind"] = say("frame." + kind)
    unproved = "microsoft" if start.rules.microsoft_numbers else "shuffle"
    unproved = unproved if start.counts else "entered"
    texts["badge"] = say("badge." + (app.pool(start.rules).grade(start.number) or unproved))
    view.shown["deal-number"], view.shown["deal-day"] = start.kind == "numbered", bool(start.day)
    texts["deal-day"] = short_day(start.day, app.host.today()) if start.day else ""
    # Its place is kept while it is not known, so that no card moves when it comes.
    par, view.shown["par-fact"] = app.par(), start.rules.cells > 0
    view.attributes["table data-par"] = "" if par is None else str(par.moves)
    texts["deal-par"] = name_par(app)


def _add_facts(app: App, view: ViewModel) -> None:
    texts, shown, mode, position = view.texts, view.shown, app.mode, app.position
    rules = position.rules
    texts["moves"] = str(mode.history.moves_at(mode.index))
    texts["deals-left-name"] = say("frame.stock" if rules.draw else "frame.deals_left")
    texts["deals-left"] = str(len(position.stock) if rules.draw else position.deals_left())
    texts["time"] = clock(app)
    shown["deals-left-fact"] = rules.has_stock
    shown["time-fact"] = app.settings.is_on("clock")
    # TriPeaks is played for its score.
    wanted = (app.settings.is_on("score") or rules.scoring == PEAKS) and mode.start.counts
    points = score(mode.history, mode.index) if wanted else None
    shown["score-fact"] = points is not None
    if points is not None:
        texts["score"] = (money if rules.scoring == VEGAS else signed)(points)
    shown["balance-fact"] = mode.at_play and app.session.is_for_money
    if shown["balance-fact"]:
        texts["balance"] = money(app.session.balance().amount())
    shown["pass-fact"] = rules.passes > 1 or rules.scoring == VEGAS
    if rules.passes:
        texts["pass"] = say("frame.pass", number=position.redeals + 1, count=rules.passes)


def clock(app: App) -> str:
    replay = app.mode.replay
    return duration(replay.seconds if replay else app.session.milliseconds() // 1000)


def outlook(app: App) -> Assessment:
    """Of what lies on the table."""
    return app.mode.outlook() or (
        app.assess() if app.settings.is_on("outlook") else Assessment(OFF)
    )


def _add_outlook(app: App, view: ViewModel, *, won: bool) -> None:
    found, way, attributes = outlook(app), app.permissions.way, view.attributes
    verdict, percent = found.verdict, ""
    if found.chance is not None:
        percent = str(chances.percent(found.chance))
    elif way != SEEING:
        percent = {WINNABLE: "100", UNWINNABLE: "0"}.get(verdict, "")
    on = verdict != OFF or bool(percent)
    barred = app.permissions.bars_help and app.mode.replay is None
    key = "won" if won and on else "chance" if percent else "strict" if barred else verdict
    text = view.texts["outlook-text"] = say("outlook." + key, percent=percent)
    attributes["table data-coach"] = way
    attributes["table data-chance"] = percent
    attributes["table data-outlook"] = attributes["outlook data-verdict"] = verdict
    icon = "chance" if key == "chance" else "lock" if barred else verdict
    attributes["outlook-icon href"] = "#icon-" + icon
    view.styles["outlook"] = f"--chance:{percent or 0}"
    secrets = on and app.position.has_secrets()
    view.shown["outlook-sees"] = secrets and way == SEEING
    view.shown["outlook-fair"] = secrets and way != SEEING
    view.shown["outlook-strict"] = barred
    if verdict != THINKING:
        view.texts["spoken-verdict"] = text if on else ""
