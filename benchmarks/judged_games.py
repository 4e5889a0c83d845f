"""Simulated games that hide cards, judged as Review judges them. No idea has a part in this."""

from collections.abc import Iterator
from dataclasses import dataclass
from functools import partial
from random import Random

from benchmarks.kept import Result, edition, fair_files, kept
from benchmarks.styles import STYLES
from haven.coach.review.luck_and_cost import Turns
from haven.engine.deal import deal
from haven.engine.moves import Move, replay
from haven.engine.notation import pack_line, unpack_line
from haven.engine.plan import finish
from haven.engine.position import Position
from haven.engine.rules import Rules, find_rules
from haven.engine.view import CERTAIN, View, view_from_json, view_record
from haven.fair.player import judge
from haven.solver.review.turn import at_its_best
from haven.solver.searches import SEARCHES

_HOPELESS = CERTAIN * 3 // 100  # the chance at which a game is left


@dataclass(frozen=True)
class Judged:
    """A slip, with the better `plan`. Where `other` is empty, the plan is a turn with no slip."""

    table: Position
    plan: list[Move]
    other: list[Move]
    cost: int


def judged_games(rules: Rules, style: str, numbers: range, jobs: int = 1) -> Iterator[Judged]:
    judges = edition(fair_files(rules.id, without={"par", "training"}))
    name = f"ideas/{rules.id}-{style.replace(' ', '-')}-{judges}"
    for game in kept(name, partial(_judge_game, rules.id, style), numbers, jobs):
        for each in game["judged"]:
            table = view_from_json(rules, each["position"]).table
            yield Judged(table, unpack_line(each["line"]), unpack_line(each["other"]), each["cost"])


def _judge_game(game: str, style: str, number: int) -> Result:
    start = deal(find_rules(game), number)
    turns, judged = Turns(start), []
    for view, moves in _each_turn(turns, STYLES[style](start, Random(number))):
        judgement = finish(judge(view, moves, SEARCHES))
        for slip in judgement.slips:
            table = replay(view.table, moves[: slip.at])
            other = pack_line(finish(at_its_best(table, moves[slip.at])))
            record = view_record(View(table, table.stock), slip.better.line)
            judged.append(record | {"other": other, "cost": slip.cost})
        if judgement.chance - sum(slip.cost for slip in judgement.slips) < _HOPELESS:
            break
        if not judgement.slips:
            judged.append(view_record(view, moves) | {"other": "", "cost": 0})
    return {"number": number, "judged": judged}


def _each_turn(turns: Turns, moves: Iterator[Move]) -> Iterator[tuple[View, list[Move]]]:
    """The last may show no card."""
    yield from filter(None, map(turns.add, moves))
    if turns.unfinished[1]:
        yield turns.unfinished
