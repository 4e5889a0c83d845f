"""Hint and Nudge: the coach's next move, or a guess until that has come."""

from haven.app.messages import THINKING
from haven.app.state import App
from haven.coach.advice import HINT, MOVE, PAYOUT
from haven.engine.rules import VEGAS
from haven.features.hints.lost_game import plays_on
from haven.features.hints.mode import ALL, IDEA, Hinting, ask_coach, turn_to_the_coach


def hint(app: App) -> None:
    """Asked again before the answer has come, it gives the next guess."""
    mode = turn_to_the_coach(app)
    if mode is not None and not mode.give(ALL):
        _ask(app, mode)


def nudge(app: App) -> None:
    """Each press gives a little more away, up to the whole hint."""
    mode = turn_to_the_coach(app)
    if mode is not None and not mode.give(min(mode.gives + 1, ALL) if mode.advice else IDEA):
        _ask(app, mode)


def _ask(app: App, mode: Hinting) -> None:
    question = PAYOUT if _plays_for_money(app) else HINT
    if app.coach.thinks_longer:
        app.show_status(THINKING)
    elif mode.advice is not None and mode.advice.plan:
        mode.point_at(mode.advice)
    elif app.coach.is_waiting_for(question) or mode.guesses_given:
        app.stop_waiting()
        _give_hint(app, mode)
    else:
        ask_coach(app, question, lambda: _give_hint(app, mode))


def _plays_for_money(app: App) -> bool:
    return plays_on(app) and app.start.rules.scoring == VEGAS


def _give_hint(app: App, mode: Hinting) -> None:
    """A player who plays on in a lost game gets no proof. Any other guess gives way to one."""
    mode.select(None)
    mode.drop_hint()
    if not plays_on(app) and mode.report_loss():
        return
    advice = app.coach.advise(mode.guesses_given)
    if advice is None:
        app.keep_in_step()
        key = "coach.no_guess" if app.history.cursor else "coach.no_first_guess"
        app.show_status("coach.no_payout" if _plays_for_money(app) else key)
    else:
        mode.point_at(advice)
    if not (plays_on(app) or app.coach.has_answer(MOVE)):
        app.coach.wait_for(MOVE, lambda: _correct_guess(app, mode), stay=True)


def _correct_guess(app: App, mode: Hinting) -> None:
    """Not once the player has picked something up."""
    if mode.selection is None:
        _give_hint(app, mode)
    else:
        mode.drop_hint()
