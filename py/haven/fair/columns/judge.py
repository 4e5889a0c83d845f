"""What the moves of one turn cost. A turn runs up to the move that shows a new card.

Only the view at the turn's start is known here, so no move is blamed for what could not be seen.
"""

from collections.abc import Sequence
from dataclasses import replace
from itertools import accumulate

from haven.engine.autoplay import safe_move
from haven.engine.cards import SUITS, UNSEEN, suit_of
from haven.engine.moves import DEAL, Move, Refusal, play
from haven.engine.plan import Aim, next_move
from haven.engine.position import Position
from haven.engine.rules import Rules
from haven.engine.view import CERTAIN, MISTAKE, View, is_plan, shows_a_card
from haven.fair import all_seen
from haven.fair.columns.player import ColumnsPlayer
from haven.fair.columns.rollout import roll_out
from haven.fair.decision import Decision, Judgement, Slip, Work

_NOISE = CERTAIN // 50  # a turn that loses less is not looked into


def judge(player: ColumnsPlayer, view: View, moves: Sequence[Move]) -> Work[Judgement]:
    if not view.unseen:
        return (yield from all_seen.judge(player.decide, view, moves))
    tables = list(accumulate(moves, play, initial=view.table))
    if tables[-1].is_won():
        return Judgement(CERTAIN)
    best = yield from player.decide(view)
    if not (moves and best.line):
        return Judgement(best.parts)
    return Judgement(best.parts, (yield from _slips(player, tables, moves, best)))


def _slips(
    player: ColumnsPlayer, tables: list[Position], moves: Sequence[Move], best: Decision
) -> Work[list[Slip]]:
    while moves and _is_free(tables[-2], moves[-1]):
        tables, moves = tables[:-1], moves[:-1]
    if tuple(moves) == best.line[: len(moves)]:
        return []
    if not shows_a_card(tables[-1]):
        reached = (yield from player.decide(_view(tables[-1]))).parts
    elif moves[-1] == DEAL and tables[0].rules.deals_rows:
        return (yield from _slips_and_deal(player, tables, moves, best))
    else:
        reached = yield from _worth(player, tables[-2], moves[-1:])
    return (yield from _apportioned(player, tables, moves, best, reached))


def _slips_and_deal(
    player: ColumnsPlayer, tables: list[Position], moves: Sequence[Move], best: Decision
) -> Work[list[Slip]]:
    """A deal that buries a card that could be turned is always rolled out.

    The net sees one card ahead, and so thinks too little of a table with much still to play.
    """
    at, table = len(moves) - 1, tables[-2]
    last = (yield from player.decide(_view(table))) if at else best
    slips = yield from _apportioned(player, tables[:-1], moves[:-1], best, last.parts)
    if last.line in ((), (DEAL,)):
        return slips
    seeming = min(best.parts, last.parts) - (yield from _worth(player, table, [DEAL]))
    cost = yield from _confirmed_cost(
        player, table, DEAL, last, seeming, doubted=last.line[-1] != DEAL
    )
    cost = min(cost, best.parts - sum(slip.cost for slip in slips))
    return [*slips, Slip(at, cost, last, max(cost - max(seeming, 0), 0))] if cost else slips


def _apportioned(
    player: ColumnsPlayer,
    tables: list[Position],
    moves: Sequence[Move],
    best: Decision,
    reached: int,
) -> Work[list[Slip]]:
    """Who lost the way down to `reached`. `best` is kept for as long as it is within reach."""
    slips, chance, left = [], best.parts, best.parts
    for at, move in enumerate(moves):
        table, after = tables[at : at + 2]
        if chance - reached < _NOISE:
            break
        if (move,) == best.line[:1]:
            best = replace(best, line=best.line[1:], rival=())
            continue
        if not shows_a_card(after) and (back := _way_back(table, move)):
            best = replace(best, line=(*back, *best.line), rival=())
            continue
        if shows_a_card(after) and _leaves_the_rest(table, move, best.line):
            break
        if at == len(moves) - 1 or chance - reached < MISTAKE:
            kept, onward = reached, best
        else:
            kept, onward = yield from _still_on_offer(player, after, move, best, chance)
        kept = max(kept, reached)
        if chance - kept >= _NOISE and best.line and not _is_free(table, move):
            better = (yield from _tidied(player, table, best, chance, kept)) if at else best
            confirmed = yield from _confirmed_cost(player, table, move, better, chance - kept)
            if cost := min(left, confirmed):
                slips.append(Slip(at, cost, better, max(cost - chance + kept, 0)))
            chance, left = kept, left - cost
        if kept == reached:
            break
        best = onward
    return slips


def _confirmed_cost(
    player: ColumnsPlayer,
    table: Position,
    move: Move,
    better: Decision,
    seeming: int,
    *,
    doubted: bool = False,
) -> Work[int]:
    """What a move is charged, from what it seems to cost. Only a rollout makes it a mistake."""
    small = min(round(seeming * _trust(table.rules)), MISTAKE - 1) * (seeming >= _NOISE)
    if seeming < MISTAKE and not doubted:
        return small
    lead = yield from roll_out(player, _view(table), move, better.line)
    if lead.parts <= 2 * lead.error:
        return max(0, min(lead.parts, small))
    return max(min(lead.parts, seeming), lead.parts - lead.error)


def _trust(rules: Rules) -> float:
    """The part of the net's small differences that playouts bear out."""
    if rules.whole_runs_home:
        return 2 / 5
    return 1 / 6 if _looks_freely(rules) else 1 / 3


def _looks_freely(rules: Rules) -> bool:
    return bool(rules.draw) and not rules.passes


def _still_on_offer(
    player: ColumnsPlayer, after: Position, move: Move, best: Decision, chance: int
) -> Work[tuple[int, Decision]]:
    """The best chance after a move, and its line. The old line is tried before a new search."""
    line = list(best.line)
    if move in line[:-1]:
        line.remove(move)
    old = (yield from _worth(player, after, line)) if is_plan(after, line) else 0
    if chance - old >= _NOISE and (new := (yield from player.decide(_view(after)))).parts > old:
        return new.parts, new
    return old, Decision(old / CERTAIN, tuple(line) if old else ())


def _tidied(
    player: ColumnsPlayer, table: Position, best: Decision, chance: int, kept: int
) -> Work[Decision]:
    """A line that has been patched gives way to a new search, unless that finds much less."""
    if chance - kept < MISTAKE:
        return best
    new = yield from player.decide(_view(table))
    return new if 4 * (chance - new.parts) < chance - kept else best


def _is_free(table: Position, move: Move) -> bool:
    """A card that goes home safely, or a look at the stock that the next pass will repeat."""
    if move == DEAL:
        return _looks_freely(table.rules) and len(table.waste) % table.rules.draw == 0
    return move == safe_move(table)


def _leaves_the_rest(table: Position, move: Move, line: Sequence[Move]) -> bool:
    """Whether a move only turns a line's card sooner, and the other moves can follow it."""
    if move == DEAL or not line or line[-1] == DEAL:
        return False
    after = play(table, move)
    try:
        for planned in line:
            if onward := next_move(after, Aim(table, planned)):
                after = play(after, onward)
            table = play(table, planned)
    except Refusal:
        return False
    return after == table


def _way_back(table: Position, move: Move) -> list[Move]:
    """The moves that take a move back, where there are any."""
    after = play(table, move)
    if move == DEAL:
        if not _looks_freely(table.rules):
            return []
        back: list[Move] = []
        while after != table and UNSEEN not in after.stock and len(back) <= table.rules.cards:
            back.append(DEAL)
            after = play(after, DEAL)
        return back if after == table else []
    if move.source == "w":
        return []
    source = (
        "f" + SUITS[suit_of(table.pile(move.source)[-1])] if move.target == "f" else move.target
    )
    reverse = Move(source, "f" if move.source[0] == "f" else move.source, move.count)
    try:
        return [reverse] if play(after, reverse) == table else []
    except Refusal:
        return []


def _worth(player: ColumnsPlayer, table: Position, line: Sequence[Move]) -> Work[int]:
    return round(CERTAIN * (yield from player.worth(_view(table), line)))


def _view(table: Position) -> View:
    return View(table, table.stock)
