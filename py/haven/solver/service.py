"""What the page's worker runs: one slice of work for each message."""

import json
import time
from collections.abc import Callable, Collection, Generator
from typing import Any

from haven.engine.moves import replay
from haven.engine.notation import pack_line, unpack_line
from haven.engine.position import Position
from haven.engine.records import position_from_json
from haven.engine.rules import find_rules
from haven.engine.steps import count_moves
from haven.engine.view import View, view_from_json
from haven.fair import player
from haven.fair.decision import Decision, Work
from haven.fair.par import play_out
from haven.fair.weights import shipped
from haven.solver.core import Budget, Shortest, collector_paused
from haven.solver.payout import best_payout
from haven.solver.proving import prove
from haven.solver.review.one_move import both_lines, measure
from haven.solver.review.study import Study
from haven.solver.review.turn import review_turn
from haven.solver.searches import SEARCHES
from haven.solver.shapes.best_score import as_good_after, best_win, scores_more
from haven.solver.short_lines import make_short
from haven.solver.solve import solve_in_slices
from haven.solver.support import UnsupportedRulesError

SLICE_SECONDS = 0.03  # a newer request waits no longer than this, plus one step of the work

_PAR_VERDICT_STATES = 300_000

Fields = dict[str, Any]
_Reporting = Generator[Fields | None, None, Fields]  # work that may yield news


class _Job:
    def __init__(self, request: Fields, ask: str) -> None:
        self.id = request["id"]
        self._work = _ASKS[ask](request["record"])
        self._seconds: float = request.get("seconds", float("inf"))
        self._spent = 0.0
        # A quiet request is made again at every visit, so it would end the worker each time.
        self._survives = Exception if request.get("quiet") else UnsupportedRulesError

    def advance(self) -> Fields:
        """One slice, or less if that brings news or the end."""
        started = time.perf_counter()
        try:
            with collector_paused():
                news = next(self._work)
                while news is None and time.perf_counter() - started < SLICE_SECONDS:
                    news = next(self._work)
        except StopIteration as stop:
            return self._answer("done", stop.value)
        except self._survives as error:
            return self._answer("unknown", {"error": str(error)})
        self._spent += time.perf_counter() - started
        if self._spent >= self._seconds:
            return self._answer("unknown", {})
        return self._answer("thinking", {"news": news} if news else {})

    def _answer(self, verdict: str, fields: Fields) -> Fields:
        progress = min(100, int(100 * self._spent / self._seconds)) if self._seconds else 100
        return {"id": self.id, "verdict": verdict, "line": "", "progress": progress} | fields


class Service:
    """Keeps the work on its last request, and on a par and a `quiet` one, which play interrupts."""

    def __init__(self) -> None:
        self._jobs: dict[str, _Job] = {}

    def think(self, text: str) -> str:
        """Answer `{id, ask, record, seconds}` with `{id, verdict, line}` and what was asked for.

        The verdict is `thinking` while the same request should be sent again, and may come with
        `news`. Only time spent here counts toward `seconds`, so a search survives a hidden tab;
        `progress` is that time in per cent. Rules that no search supports are answered `unknown`,
        with the cause in `error`: an exception would end the worker.
        """
        request = json.loads(text)
        ask = request.get("ask", "verdict")
        lane = "quiet" if request.get("quiet") else ask if ask == "move_par" else ""
        if lane not in self._jobs or self._jobs[lane].id != request["id"]:
            self._jobs[lane] = _Job(request, ask)
        answer = self._jobs[lane].advance()
        if answer["verdict"] != "thinking":
            del self._jobs[lane]
        return json.dumps(answer)


def ask_for_weights(text: str, games: Collection[str]) -> str | None:
    """The answer to a request that needs the weights of one of `games`, until they are kept."""
    request = json.loads(text)
    if request.get("ask") not in ("forecast", "judgement", "weighing", "par"):
        return None
    game = request["record"]["game"]
    if game not in games or shipped(game).exists():
        return None
    return json.dumps({"id": request["id"], "verdict": "wanting", "weights": game})


def keep_weights(game: str, content: bytes) -> None:
    shipped(game).parent.mkdir(exist_ok=True)
    shipped(game).write_bytes(content)


def _verdict(record: Fields) -> Work[Fields]:
    result = yield from solve_in_slices(_position(record))
    return {"verdict": result.verdict, "line": pack_line(result.line)}


def _forecast(record: Fields) -> Work[Fields]:
    decision = yield from player.think(_view(record), SEARCHES)
    return {"chance": decision.parts if decision.known else None, **_choice(decision)}


def _judgement(record: Fields) -> Work[Fields]:
    view, moves = _view(record), unpack_line(record["line"])
    review = yield from review_turn(view, moves, praise="praise" in record)
    judgement = review.judgement
    if not judgement.known:
        return {"chance": None}
    slips = [
        {"at": it.slip.at, "cost": it.slip.cost, **_choice(it.slip.better)}
        | {"other": pack_line(it.other), "why": it.why.to_json()}
        for it in review.slips
    ]
    found: Fields = {"slips": slips, "followed": review.followed}
    if trap := review.trap:
        found["trap"] = {"at": trap.at, "line": pack_line(trap.line), "cost": trap.cost}
    return {"chance": judgement.chance, "unforeseen": judgement.unforeseen, **found}


def _weighing(record: Fields) -> Work[Fields]:
    """A turn's judgement, with both lines for the move `at` an index even if that is no slip."""
    found, at, moves = (yield from _judgement(record)), record["at"], unpack_line(record["line"])
    if found["chance"] is None or any(slip["at"] == at for slip in found["slips"]):
        return found
    lines = yield from both_lines(replay(_view(record).table, moves[:at]), moves[at])
    if lines is None:
        return {"chance": None}
    return found | {"line": pack_line(lines[0]), "other": pack_line(lines[1])}


def _measure(record: Fields) -> Work[Fields]:
    step, known = unpack_line(record["step"]), unpack_line(record["known"])
    found = yield from measure(_position(record), step, known, loses=record["loses"])
    if found is None:
        return {}
    lines = {"line": pack_line(found.plan), "other": pack_line(found.own)}
    return lines | {"to_go": found.to_go, "why": found.why and found.why.to_json()}


def _par(record: Fields) -> Work[Fields]:
    start = _position(record)
    line = yield from play_out(start, SEARCHES)
    return {"line": pack_line(line), "won": replay(start, line).is_won()}


def _proof(record: Fields) -> Work[Fields]:
    finding = yield from prove(find_rules(record["game"]), record["number"], record["states"])
    return {"mark": finding.graded(record["cuts"]), "line": finding.line}


def _payout(record: Fields) -> Work[Fields]:
    return {"line": pack_line((yield from best_payout(_position(record))))}


def _shorter(record: Fields) -> Work[Fields]:
    """The line is empty unless a shorter one is found that the page would not count as longer."""
    position, line = _position(record), unpack_line(record["line"])
    best = Shortest(line)
    yield from make_short(position, best, Budget(record["states"]))
    gains = best.line is not line
    if gains and position.rules.cells:
        before = yield from count_moves(position, line)
        gains = (yield from count_moves(position, best.line)) <= before
    return {"line": pack_line(best.line if gains else []), "proved": best.is_proved}


def _better_score(record: Fields) -> Work[Fields]:
    """The line is empty unless one is found that scores more, or as much in fewer moves."""
    position, line, streak = _position(record), unpack_line(record["line"]), record["streak"]
    best = yield from best_win(position, line, Budget(record["states"]), streak)
    more = scores_more(position, best, line, streak)
    return {"line": pack_line([] if best is line else best), "scores_more": more}


def _score_after(record: Fields) -> Work[Fields]:
    """As a verdict after the `opening`, but `outscored` if no win of its matches the known one."""
    position, opening = _position(record), unpack_line(record["opening"])
    result = yield from solve_in_slices(replay(position, opening))
    if result.verdict != "winnable":
        return {"verdict": result.verdict}
    known, budget = unpack_line(record["line"]), Budget(record["states"])
    rest = yield from as_good_after(position, opening, result.line, known, budget, record["streak"])
    return {"verdict": "outscored" if rest is None else "winnable", "line": pack_line(rest or [])}


def _move_par(record: Fields) -> Work[Fields]:
    """It starts from no known line, so a deal has one par on every device."""
    position = _position(record)
    result = yield from solve_in_slices(position, _PAR_VERDICT_STATES)
    best = Shortest(result.line)
    if result.line:
        yield from make_short(position, best, Budget(record["states"]))
    return {"line": pack_line(best.line), "lower_bound": best.lower_bound}


def _study(record: Fields) -> _Reporting:
    steps = [unpack_line(step.replace("-", "")) for step in record["steps"]]
    study = Study(_position(record), steps, by_card=False)
    if "safe" in record:
        study.know(record["safe"], unpack_line(record["ending"]), record["lost"])
    else:
        yield from study.decide()
    for news in study.run(record["states"], unpack_line(record["known"])):
        yield _findings(study) if news else None
    return _findings(study)


def _findings(study: Study) -> Fields:
    found: Fields = {"to_go": [], "better": []}
    if lengths := study.lengths:
        blamed = [at for at in range(lengths.first, study.safe) if lengths.wasted(at)]
        better = [[at, pack_line(lengths.lines[at])] for at in [*blamed, study.safe]]
        found = {"to_go": list(lengths.to_go), "better": better}
    narrow = [[at, *counts] for at, counts in study.narrow.items()]
    whys = [[at, why.to_json()] for at, why in sorted(study.whys.items())]
    ideas = {"whys": whys, "followed": study.followed}
    return found | ideas | {"narrow": narrow, "done": study.progress}


def _position(record: Fields) -> Position:
    return position_from_json(find_rules(record["game"]), record["position"])


def _view(record: Fields) -> View:
    return view_from_json(find_rules(record["game"]), record["position"])


def _choice(decision: Decision) -> Fields:
    return {"line": pack_line(decision.line), "close": decision.is_close}


_ASKS: dict[str, Callable[[Fields], _Reporting]] = {
    "verdict": _verdict,
    "forecast": _forecast,
    "judgement": _judgement,
    "weighing": _weighing,
    "measure": _measure,
    "par": _par,
    "proof": _proof,
    "payout": _payout,
    "shorter": _shorter,
    "better_score": _better_score,
    "score_after": _score_after,
    "move_par": _move_par,
    "study": _study,
}

think = Service().think
