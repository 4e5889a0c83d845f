"""`haven review` in the games that hide nothing. Every move of the line counts, also one home."""

from collections.abc import Iterator
from typing import Any

from haven.cli.errors import printable
from haven.cli.output import indented_line, print_record
from haven.engine.moves import Move
from haven.engine.plan import finish
from haven.engine.position import Position
from haven.i18n.catalogue import say
from haven.i18n.ideas import tell_why
from haven.solver.core import collector_paused
from haven.solver.review.study import Study
from haven.solver.solve import solve

_STATES = 150_000  # for the start, and as many for the other positions
_COUNTING = "card by card, moves home included"

_Fields = dict[str, Any]


def review_lengths(name: str | int, start: Position, line: list[Move], *, as_json: bool) -> None:
    study = Study(start, [[move] for move in line], by_card=True)
    with collector_paused():
        finish(study.decide())
        known = solve(start, max_states=_STATES, shortest=True).line if study.safe >= 0 else []
        for _ in study.run(_STATES, known):
            pass
    review: _Fields = {
        "start": _chance(study, 0),
        "end": _chance(study, len(line)),
        "par": study.lengths.to_go[0] if study.lengths else None,
        "moves": [_graded(study, at, move) for at, move in enumerate(line)],
    }
    if as_json:
        print_record({"id": name, "game": start.rules.id, **review})
    else:
        head = (
            f"{printable(str(name))}: {_summary(study, review)} ({start.rules.title}; {_COUNTING})."
        )
        print("\n".join([head, *_findings(review["moves"])]), flush=True)


def _chance(study: Study, at: int) -> float | None:
    return 1.0 if at <= study.safe else 0.0 if study.lost is not None and at >= study.lost else None


def _graded(study: Study, at: int, move: Move) -> _Fields:
    before, after, lengths = _chance(study, at), _chance(study, at + 1), study.lengths
    loses, luck = (before, after) == (1, 0), None if None in (before, after) else 0.0
    wasted = lengths.wasted(at) if lengths and after else 0
    graded: _Fields = {"move": str(move), "cost": float(loses), "luck": luck, "wasted": wasted}
    if lengths and (loses or wasted):
        graded["better"] = list(map(str, lengths.lines[at]))
        why = study.whys[at]
        told = [say("why.longer", count=wasted, shortest=lengths.to_go[at])] if wasted else []
        graded |= {"idea": why.idea or None, "why": " ".join([*told, tell_why(why, spoken=True)])}
    if at in study.narrow:
        graded["narrow"] = dict(zip(("winning", "legal"), study.narrow[at]))
    return graded


def _summary(study: Study, review: _Fields) -> str:
    if study.lengths is None:
        return "cannot be won from the start" if study.lost == 0 else "no win was found"
    wasted = sum(move["wasted"] for move in review["moves"])
    if study.lost is not None:
        state = f"lost {'at' if study.lost == study.safe + 1 else 'by'} move {study.lost}"
    elif review["end"] is None:
        state = f"winnable up to move {study.safe}, and not known after it"
    else:
        state = "still winnable" if study.lengths.to_go[-1] else f"won in {study.safe} moves"
    return f"{state}; par is {review['par']}, and {wasted} wasted"


def _findings(moves: list[_Fields]) -> Iterator[str]:
    """Only the move that lost has its better line, since each is a whole win."""
    for number, move in enumerate(moves, 1):
        told = [say("grade.losing")] * bool(move["cost"]) + [move.get("why", "")]
        if narrow := move.get("narrow"):
            key = "lengths.narrow" if "why" in move else "lengths.found"
            told.append(say(key, count=narrow["winning"], legal=narrow["legal"]))
        if any(told):
            yield f"Move {number}, {move['move']}. {' '.join(filter(None, told))}"
        if move["cost"]:
            yield from indented_line(move["better"])
