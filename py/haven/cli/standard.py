"""FreeCell's standard notation, as fc-solve extends it: `3a 27 4h`, and `18v3`."""

import re
from collections.abc import Sequence
from itertools import accumulate

from haven.engine.cards import NotationError
from haven.engine.moves import Move, Refusal, builds_on, play, replay, run_length
from haven.engine.position import Position
from haven.engine.rules import VARIANTS, Rules
from haven.engine.runs import run_limit, shuttle

GAMES_WITH_CELLS = ", ".join(rules.id for rules in VARIANTS if rules.cells)

_CELLS = "abcdefgk"  # h is home, and fc-solve goes on at k
_SIGNS = {f"t{i}": str(i + 1) for i in range(10)} | {f"c{i}": c for i, c in enumerate(_CELLS)}
_SIGNS["f"] = "h"
_PILES = {sign: pile for pile, sign in _SIGNS.items()}
_MOVE = re.compile(rf"(10|[1-9{_CELLS}])(10|[1-9{_CELLS}h])(?:v([1-9a-d]))?")


def require_cells(rules: Rules) -> None:
    if not rules.cells:
        raise NotationError(
            f"standard notation has no moves for {rules.name}'s stock; it is for {GAMES_WITH_CELLS}"
        )


def write_line(start: Position, line: Sequence[Move]) -> list[str]:
    """Moves that only carry a run from one column to another become one."""
    tables = list(accumulate(line, play, initial=start))
    words = []
    at = 0
    while at < len(line):
        table, move, end = tables[at], line[at], at + 1
        for later in range(at + 3, len(tables)):
            if tables[later].foundations != table.foundations:
                break
            if run := _run_between(table, tables[later]):
                move, end = run, later
        count = f"v{move.count:x}" if move.count > 1 and not table.pile(move.target) else ""
        words.append(_SIGNS[move.source] + _SIGNS[move.target] + count)
        at = end
    return words


def _run_between(before: Position, after: Position) -> Move | None:
    if not before.rules.run_shortcut or before.cells != after.cells:
        return None
    changes = sorted(
        (len(new) - len(old), i)
        for i, (old, new) in enumerate(zip(before.columns, after.columns))
        if old != new
    )
    if len(changes) != 2:
        return None
    (_, source), (count, target) = changes
    move = Move(f"t{source}", f"t{target}", count)
    if not 1 < count <= min(run_length(before, source), run_limit(before, move.target)):
        return None
    try:
        return move if replay(before, shuttle(before, move)) == after else None
    except Refusal:
        return None


def read_line(table: Position, words: Sequence[str]) -> list[Move]:
    """Card by card. The line ends with its first illegal move, for the caller to find."""
    require_cells(table.rules)
    line: list[Move] = []
    for number, word in enumerate(words, 1):
        if not (found := _MOVE.fullmatch(word.strip().lower())):
            raise NotationError(f"move {number}: '{word}' is not a move in standard notation")
        source, target = _PILES[found[1]], _PILES[found[2]]
        move = Move(
            source, target, int(found[3], 16) if found[3] else _count(table, source, target)
        )
        try:
            moves = shuttle(table, move) if 1 < move.count <= run_limit(table, target) else [move]
            table = replay(table, moves)
        except Refusal:
            return [*line, move]
        line += moves
    return line


def _count(table: Position, source: str, target: str) -> int:
    """Onto a card, only one length of run can fit."""
    columns = {f"t{i}": cards for i, cards in enumerate(table.columns)}
    if columns.get(target):
        for count, card in enumerate(reversed(columns.get(source, ())), 1):
            if builds_on(table.rules.build, card, columns[target][-1]):
                return count
    return 1
