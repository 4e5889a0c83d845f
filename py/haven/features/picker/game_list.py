"""The dialog that lists the games, and those in progress that wait."""

from haven.app.frame.dialogs import ask
from haven.app.frame.view_model import Dialog, Element, button, game_row
from haven.app.games import key_to_resume
from haven.app.state import App
from haven.engine.rules import VARIANTS, Rules
from haven.i18n.catalogue import say, short_card
from haven.i18n.figures import name_day
from haven.storage.settings import RECENT_GAMES
from haven.storage.start import Start
from haven.storage.waiting_games import saved_moves, starts_in_progress


def open_games(app: App) -> None:
    """`waiting` lists the games in progress that neither the table nor a variant's button opens."""
    dialog, going = Dialog("games"), starts_in_progress(app.store)
    kinds = {key: start.kind for key, start in going}
    reached = [] if app.mode.replay else [app.session.key]
    for rules in VARIANTS:
        key, name, current = key_to_resume(app, rules), "pick-" + rules.id, rules is app.start.rules
        dialog.attributes[name + " data-note"] = say("picker." + kinds[key]) if key in kinds else ""
        dialog.attributes[name + " aria-current"] = "true" if current else ""
        if not current or key == app.session.key:
            reached.append(key)
    dialog.lists["shortcuts"] = [
        button("switch", rules.id, rules.name + " ", Element("small", rules.level))
        for rules in _shortcuts(app)
    ]
    links = [start.link for _, start in going]
    dialog.lists["waiting"] = [
        _waiting(app, key, start, has_twin=links.count(start.link) > 1)
        for key, start in going
        if key not in reached
    ]
    dialog.shown["also-going"] = bool(dialog.lists["waiting"])
    app.open(dialog)


def _shortcuts(app: App) -> list[Rules]:
    """The latest variants but the table's, made up to three with the games that lead the list."""
    chosen = [app.start.rules]
    for game in app.settings.recall(RECENT_GAMES):
        chosen += [rules for rules in VARIANTS if rules.id == game and rules not in chosen]
    for rules in VARIANTS:
        if rules.name not in [each.name for each in chosen]:
            chosen.append(rules)
    return chosen[1:4]


def _waiting(app: App, key: str, start: Start, *, has_twin: bool) -> Element:
    game, save = start.rules.title, app.store.peek(key) or {}
    if start.counts:
        named = name_day(start.day)
        which = say("waiting." + start.kind, number=start.number, day=named)
    else:
        ends = " ".join([short_card(cards[-1]) for cards in start.position().columns if cards])
        which = say("waiting.entered", ends=ends)
    if start.counts and not save.get("steps"):
        which = say("waiting.paid", which=which)
    elif has_twin:
        which = say("waiting.at_move", which=which, number=saved_moves(save))
    name = say("waiting.resume_named", game=game, which=which)
    buttons = [(say("waiting.resume"), name, "resume-waiting", key)]
    if not start.counts:
        name = say("waiting.delete_named", game=game, which=which)
        buttons.append((say("waiting.delete"), name, "delete-position", key))
    return game_row(game, which, buttons)


def delete_position(app: App, key: str) -> None:
    """It asks, and leaves a save alone that another tab has changed meanwhile."""
    text = app.store.peek_text(key)

    def delete() -> None:
        if app.store.peek_text(key) == text:
            app.store.replace({key: None})
        open_games(app)

    title, told = say("question.delete"), say("question.delete_text")
    ask(app, title, told, say("waiting.delete"), delete, say("question.delete_no"))
