"""A hint's plan: its reason, and its first moves in shorthand."""

from __future__ import annotations

from typing import TYPE_CHECKING

from haven.words.catalogue import say
from haven.words.shorthand import abridge

if TYPE_CHECKING:
    from haven.app.view_model import ViewModel
    from haven.coach.advice import Advice
    from haven.engine.position import Position

_PLACES = 5


def add_plan(view: ViewModel, position: Position, advice: Advice) -> None:
    code, arguments = advice.reason
    reason = say(code, **arguments)
    view.texts["plan-reason"] = say("coach.peeks", reason=reason) if advice.peeks else reason
    steps = abridge(position, advice.plan, _PLACES)
    for i in range(_PLACES):
        view.shown[f"plan-{i}"] = i < len(steps)
        view.texts[f"plan-{i}"] = steps[i] if i < len(steps) else ""
