"""The moves that a player would most likely make."""

from haven.engine.moves import DEAL, Move, builds_on, can_deal, lifted_card
from haven.engine.position import Position
from haven.ideas.next_moves import table_moves

_MOST = 8
_PAYS, _BUILDS, _DEALS, _SPENDS = 0, 1, 2, 3


def temptations(table: Position) -> list[Move]:
    """What pays at once comes first, then what builds, the stock, and last a gap or a cell."""
    moves = [move for move in table_moves(table) if not is_idle(table, move)]
    moves += [DEAL] * can_deal(table)
    ranked = sorted([(_lure(table, move), i) for i, move in enumerate(moves)])
    return [moves[i] for _, i in ranked[:_MOST]]


def is_idle(table: Position, move: Move) -> bool:
    """Whether a card leaves home, or a place that is as good as the one it goes to."""
    rules = table.rules
    if rules.shape or move.source[0] != "t" or move.target == "f":
        return move.source[0] == "f"
    left, onto = table.pile(move.source)[: -move.count], table.pile(move.target)
    if not left:
        return not onto and move.target[0] == "t"
    card = lifted_card(table, move.source, move.count)
    if not builds_on(rules.build, card, left[-1]):
        return False
    joins = [builds_on(rules.run_build, card, below) for below in left[-1:] + onto[-1:]]
    return joins != [False, True]


def _lure(table: Position, move: Move) -> int:
    if move == DEAL:
        return _DEALS
    turns = 0 < table.face_down(move.source) == len(table.pile(move.source)) - move.count
    if turns or move.target in ("f", "w"):
        return _PAYS
    return _BUILDS if table.pile(move.target) else _SPENDS
