"""The mistakes that Review finds in simulated play of the games with cells."""

from random import Random

from benchmarks.styles import Style
from haven.engine.autoplay import is_safe
from haven.engine.moves import Move
from haven.engine.plan import finish
from haven.engine.position import Position
from haven.engine.steps import each_step
from haven.solver.core import collector_paused
from haven.solver.review.study import Study

_STATES = 40_000  # for one game's review


def review(start: Position, style: Style, seed: int) -> tuple[Study, list[list[Move]]]:
    """One game, played and reviewed as on the page, and its steps."""
    steps: list[list[Move]] = []
    for step in each_step(start, list(style(start, Random(seed)))):
        if steps and step.move.target == "f" and is_safe(step.before, step.card):
            steps[-1] += step.moves
        else:
            steps.append(list(step.moves))
    study = Study(start, steps, by_card=False)
    with collector_paused():
        finish(study.decide())
        for _ in study.run(_STATES, []):
            pass
    return study, steps
