"""Simulated games with cells, studied as Review studies them. What is kept names no idea."""

from collections.abc import Iterator
from dataclasses import dataclass
from functools import partial
from itertools import accumulate
from pathlib import Path

import haven.solver
from benchmarks.cell_mistakes import review
from benchmarks.kept import Result, edition, kept
from benchmarks.styles import STYLES
from haven.engine.autoplay import autoplay
from haven.engine.deal import deal
from haven.engine.moves import Move, replay
from haven.engine.notation import pack_line, unpack_line
from haven.engine.plan import finish
from haven.engine.position import Position
from haven.engine.rules import Rules, find_rules
from haven.ideas.why import Why
from haven.solver.review.reasons import why_losing, why_wasteful

_STUDIERS = (
    "core.py",
    "solve.py",
    "cells/*.py",
    "review/lengths.py",
    "review/study.py",
)


@dataclass(frozen=True)
class Studied:
    """A step that wasted moves or `lost`. `win` is the shortest found before it, `rest` after."""

    table: Position
    win: list[Move]
    step: list[Move]
    rest: list[Move]
    lost: bool

    def why(self) -> Why:
        if self.lost:
            return finish(why_losing(self.table, self.win, self.step))
        return why_wasteful(self.table, self.win, self.step, self.rest)


def studied_games(rules: Rules, style: str, numbers: range, jobs: int = 1) -> Iterator[Studied]:
    solver = Path(haven.solver.__file__).parent
    code = edition(path for pattern in _STUDIERS for path in sorted(solver.glob(pattern)))
    name = f"ideas/{rules.id}-{style.replace(' ', '-')}-{code}"
    for game in kept(name, partial(_study_game, rules.id, style), numbers, jobs):
        steps = list(map(unpack_line, game["steps"]))
        path = list(accumulate(steps, replay, initial=_start(rules, game["number"])))
        for at, win, rest, lost in game["mistakes"]:
            yield Studied(path[at], unpack_line(win), steps[at], unpack_line(rest), lost)


def _start(rules: Rules, number: int) -> Position:
    return autoplay(deal(rules, number))[1]


def _study_game(game: str, style: str, number: int) -> Result:
    study, steps = review(_start(find_rules(game), number), STYLES[style], number)
    wins = [*map(pack_line, study.lengths.lines), ""] if study.lengths else []
    mistakes = [(at, wins[at], wins[at + 1], at == study.safe) for at in sorted(study.whys)]
    return {"number": number, "steps": list(map(pack_line, steps)), "mistakes": mistakes}
