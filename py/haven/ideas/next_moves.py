"""What a person calls one move: a card or a run moved, or a known card played from the stock."""

from __future__ import annotations

from typing import Iterator

from haven.engine.cards import UNSEEN
from haven.engine.moves import (
    COLUMNS,
    DEAL,
    Move,
    can_deal,
    fits_column,
    fits_home,
    legal_moves,
    play,
    replay,
    run_length,
)
from haven.engine.position import Position
from haven.engine.runs import run_limit, single_moves


def next_moves(table: Position) -> Iterator[tuple[list[Move], Position]]:
    """Each with the table that it leads to. Only a free look at the stock is among them."""
    for move in table_moves(table):
        moves = single_moves(table, move)
        yield moves, replay(table, moves)
    if table.rules.draw and not table.rules.passes:
        yield from _from_stock(table)


def table_moves(table: Position) -> list[Move]:
    """All but the deal, with the runs that may be dragged. One cell or gap stands for them all."""
    spare = [COLUMNS[i] for i, cards in enumerate(table.columns[:10]) if not cards][1:]
    spare += [f"c{i}" for i, card in enumerate(table.cells) if not card][1:]
    moves = legal_moves(table) + (_dragged_runs(table) if table.rules.run_shortcut else [])
    return [move for move in moves if move.target and move.target not in spare]


def _dragged_runs(table: Position) -> list[Move]:
    moves = []
    for i, cards in enumerate(table.columns):
        for count in range(2, run_length(table, i) + 1):
            fitting = [j for j in range(len(table.columns)) if fits_column(table, cards[-count], j)]
            moves += [
                Move(COLUMNS[i], COLUMNS[j], count)
                for j in fitting
                if count <= run_limit(table, COLUMNS[j])
            ]
    return moves


def _from_stock(table: Position) -> Iterator[tuple[list[Move], Position]]:
    """Up to the first unseen card, or until the cards come up as they have already."""
    line: list[Move] = []
    tried, passes = list(table.waste[-1:]), 0
    while can_deal(table) and passes < 2:
        table = play(table, DEAL)
        line = line + [DEAL]
        if UNSEEN in table.waste:
            yield line, table
            return
        if not table.waste:
            passes += 1
        elif (card := table.waste[-1]) not in tried:
            tried.append(card)
            targets = [COLUMNS[i] for i in range(len(table.columns)) if fits_column(table, card, i)]
            for target in ["f"] * fits_home(table, card) + targets:
                move = Move("w", target)
                yield line + [move], play(table, move)
