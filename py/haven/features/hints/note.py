"""The note beside a hint: its idea and facts, its goal or reason, and its plan in shorthand."""

from haven.app.frame.ideas import add_idea_link
from haven.app.frame.view_model import ViewModel
from haven.app.state import App
from haven.coach.advice import Advice
from haven.engine.moves import replay
from haven.engine.position import Position
from haven.engine.rules import VEGAS
from haven.i18n.catalogue import say
from haven.i18n.ideas import tell_advice
from haven.i18n.shorthand import abridge
from haven.storage.score import CARD_PAYS

_PLACES = 5


def add_plan(app: App, view: ViewModel, advice: Advice) -> None:
    position = app.position
    view.shown["plan"] = True
    add_idea_link(app, view, "plan-idea", advice.why.idea if advice.why else "")
    view.texts["plan-reason"] = with_caveat(advice, _reason(position, advice))
    plan = advice.plan if len(advice.plan) > 1 else ()
    steps = abridge(position, plan, _PLACES, autoplay=app.permissions.autoplays)
    view.shown["plan-steps"] = bool(steps)
    is_optional = position.rules.face_up or view.shown["plan-idea"]
    view.attributes["plan-steps class"] = "steps optional" if is_optional else "steps"
    for i in range(_PLACES):
        view.shown[f"plan-{i}"] = i < len(steps)
        view.texts[f"plan-{i}"] = steps[i] if i < len(steps) else ""


def with_caveat(advice: Advice, told: str) -> str:
    if advice.scores_more:
        return say("coach.scores_more", reason=told)
    key = "coach.peeks" if advice.peeks else "coach.guessed" if advice.guess else ""
    return say(key, reason=told) if key else told


def _reason(position: Position, advice: Advice) -> str:
    told = tell_advice(advice.reason, advice.why, is_stage=advice.is_stage and len(advice.plan) > 1)
    if position.rules.scoring == VEGAS:
        back = position.cards_home() - replay(position, advice.plan).cards_home()
        if back > 0:
            return say("coach.gives_back", reason=told, pay=CARD_PAYS * back)
    return told
