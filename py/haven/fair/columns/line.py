"""Turns an offer's steps into moves, each of which the engine plays."""

from collections.abc import Iterator, Sequence

from haven.engine.cards import SUITS
from haven.engine.moves import COLUMNS, DEAL, Move, lift_limit, play
from haven.engine.position import Position
from haven.engine.runs import shuttle_through
from haven.engine.view import is_plan, shows_a_card
from haven.fair.columns.look_ahead import Choice
from haven.fair.columns.search import DEALS
from haven.fair.columns.shortcuts import take_shortcuts
from haven.fair.columns.steps import Step
from haven.fair.decision import Work
from haven.fair.ports import Searches


def to_line(table: Position, choice: Choice) -> list[Move]:
    """The line on a view's table, up to the first move that shows a card.

    That can come early: in the midst of a carry, or on the way to a card of an unseen stock.
    """
    line = []
    for step in choice.steps:
        for move in _moves(table, step):
            line.append(move)
            table = play(table, move)
            if shows_a_card(table):
                return line
    return [*line, DEAL] if choice.offer.ending == DEALS else line


def tidy(table: Position, line: Sequence[Move], searches: Searches) -> Work[tuple[Move, ...]]:
    """The same table in fewer moves, where the search or a carry went a long way round."""
    if not table.rules.deals_rows or len(line) < 3:
        return tuple(line)
    moves, deal = _before_row_deal(table, line)
    shorter = (yield from searches.shorten(table, moves)) + deal
    return tuple(shorter if is_plan(table, shorter) else line)


def cut(table: Position, line: Sequence[Move]) -> Work[tuple[Move, ...]]:
    """The same again, by a search that is worth its time only for a line that will be shown."""
    moves, deal = _before_row_deal(table, line)
    return tuple((yield from take_shortcuts(table, moves)) + deal)


def _before_row_deal(table: Position, line: Sequence[Move]) -> tuple[list[Move], list[Move]]:
    """A closing deal is kept apart, since each column must be the same when it comes."""
    end = len(line) - (table.rules.deals_rows and DEAL in line[-1:])
    return list(line[:end]), list(line[end:])


def _moves(table: Position, step: Step) -> Iterator[Move]:
    source, start, end, target = step
    columns = len(table.columns)
    onto = COLUMNS[target] if target < columns else "f"
    if source > columns:
        yield Move("f" + SUITS[source - columns - 1], onto)
    elif source == columns:
        while len(table.waste) != end:
            yield DEAL
            table = play(table, DEAL)
        yield Move("w", onto)
    elif end - start <= lift_limit(table, source):
        yield Move(COLUMNS[source], onto, end - start)
    else:
        yield from _carry(table, source, end - start, onto)


def _carry(table: Position, source: int, count: int, onto: str) -> Iterator[Move]:
    """Each run in suit goes through the gaps as one card would in FreeCell."""
    cards = table.columns[source][-count:]
    heads = [i for i in range(count) if not i or (cards[i] ^ cards[i - 1]) & 48]
    runs = {COLUMNS[source]: [end - head for head, end in zip(heads, [*heads[1:], count])]}
    gaps = [name for name, pile in zip(COLUMNS, table.columns) if not pile and name != onto]
    for move in shuttle_through(COLUMNS[source], onto, len(heads), [], gaps):
        length = runs[move.source].pop()
        runs.setdefault(move.target, []).append(length)
        yield Move(move.source, move.target, length)
