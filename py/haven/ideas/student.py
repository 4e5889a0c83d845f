"""A player that knows only the ideas. It looks a few moves ahead, for the table of most merit."""

from __future__ import annotations

from typing import Iterable, Iterator, Sequence, TypeAlias

from haven.engine.cards import UNSEEN
from haven.engine.dead_end import cannot_deal_again
from haven.engine.moves import DEAL, Move, can_deal, legal_moves, play
from haven.engine.position import Pile, Position
from haven.engine.view import shows_a_card
from haven.ideas.games import ideas_of
from haven.ideas.idea import Idea
from haven.ideas.next_moves import next_moves
from haven.ideas.temptations import is_idle

DEPTH = 4  # moves. Turning a stock to a card that it has seen is part of playing that card.
_WIDTH = 6  # tables that are looked into after each move
_PATIENCE = 40  # moves in a row that get nowhere, before it gives up
_WON, _LOST = 1_000_000, -1_000_000
_LEAST_GAIN = 0.01

_Found: TypeAlias = "tuple[float, int, list[Move], Position]"  # minus its merit, and a serial


class _Merit:
    """Of a table, by some ideas."""

    def __init__(self, ideas: Sequence[Idea]) -> None:
        self._ideas = ideas
        self._columns: dict[tuple[Pile, int], float] = {}

    def of(self, table: Position) -> float:
        if table.is_won():
            return _WON
        total, known = float(_LOST * cannot_deal_again(table)), self._columns
        for column in zip(table.columns, table.hidden):
            if column not in known:
                known[column] = sum(
                    [it.weight * it.of_column(table.rules, *column) for it in self._ideas]
                )
            total += known[column]
        return total + sum([it.weight * it.of_table(table) for it in self._ideas])


class Student:
    """It is given views' tables, so it cannot peek."""

    def __init__(self, ideas: Sequence[Idea], depth: int = DEPTH, width: int = _WIDTH) -> None:
        self._ideas, self._depth, self._width = ideas, depth, width

    def merit(self, table: Position) -> float:
        return _Merit(self._ideas).of(table)

    def choose(self, table: Position) -> list[Move]:
        """A few moves, or none. Played again and again, it never goes in a circle."""
        return _first(self.options(table))

    def plan(self, table: Position) -> list[Move]:
        """Up to a new card or the win. If it gives up, only as far as it got anywhere."""
        line: list[Move] = []
        earlier, kept = [table], 0
        while not (table.is_won() or shows_a_card(table)) and len(line) - kept < _PATIENCE:
            moves = _first(self.options(table, earlier))
            if not moves:
                break
            before = table
            for move in moves:
                table = play(table, move)
                earlier.append(table)
            line += moves
            if _stage(table) != _stage(before) or shows_a_card(table):
                earlier, kept = [table], len(line)
        return line if table.is_won() else line[:kept]

    def options(self, table: Position, earlier: Iterable[Position] = ()) -> Iterator[list[Move]]:
        """Lines that have a point, the best first. None leads to an `earlier` table.

        First come those that gain. Then those that gain for good by spending what an idea saves;
        then the stock. Where that is used up, any that cannot be taken back will do, and if it
        is told of earlier tables, any at all.
        """
        if table.is_won():
            return
        met = {_key(it) for it in earlier}
        merit, stage = _Merit(self._ideas), _stage(table)
        found, bar = self._look(table, merit, met), -merit.of(table) - _LEAST_GAIN
        yield from [line for less, _, line, _ in found if less < bar]
        spending = [it for it in self._ideas if not it.saves(table)]
        if len(spending) < len(self._ideas):
            merit = _Merit(spending)
            bar = -merit.of(table) - _LEAST_GAIN
            spent = self._look(table, merit, met)
            yield from [line for less, _, line, end in spent if less < bar and _stage(end) != stage]
        if dealing := _to_the_stock(table, merit):
            yield dealing
            return
        hopeful = [it for it in found if it[0] < -_LOST / 2]
        yield from [line for _, _, line, end in hopeful if _stage(end) != stage]
        stuck = [line for _, _, line, end in hopeful if _stage(end) == stage]
        yield from stuck if met else [line[:1] for line in stuck if _builds(table, line[0])]

    def _look(self, table: Position, merit: _Merit, earlier: set[object]) -> list[_Found]:
        """Every table that it sees, the best first, and of equals the nearer."""
        met = earlier | {_key(table)}
        found: list[_Found] = []
        beam: list[tuple[Position, list[Move]]] = [(table, [])]
        for _ in range(self._depth):
            reached: list[_Found] = []
            for before, line in beam:
                for moves, after in next_moves(before):
                    if (key := _key(after)) not in met:
                        met.add(key)
                        reached.append((-round(merit.of(after), 2), len(met), line + moves, after))
            reached.sort(key=_rank)
            found += reached
            beam = []
            for _, _, line, after in reached:
                if len(beam) < self._width and not (after.is_won() or shows_a_card(after)):
                    beam.append((after, line))
        return sorted(found, key=_rank)


def student_for(table: Position, depth: int = DEPTH, width: int = _WIDTH) -> Student:
    return Student(ideas_of(table.rules), depth, width)


def _first(lines: Iterator[list[Move]]) -> list[Move]:
    for line in lines:
        return line
    return []


def _rank(found: _Found) -> tuple[float, int]:
    return found[0], found[1]


def _key(table: Position) -> object:
    """Equal for tables that play alike."""
    talon = len(table.stock) + len(table.waste)
    turned = len(table.waste) if table.rules.draw > 1 or table.rules.passes else 0
    ends = sum([cards[-1] * cards[-1] * len(cards) for cards in table.columns if cards])
    columns = table.columns if table.rules.shape else tuple(sorted(table.columns))
    return ends, columns, tuple(sorted(table.cells)), talon, turned, table.redeals


def _stage(table: Position) -> object:
    """What no move brings back."""
    rules = table.rules
    home = 0 if rules.takes_back and not rules.shape else table.cards_home()
    return sum(table.hidden), len(table.stock) + len(table.waste), home


def _builds(table: Position, move: Move) -> bool:
    """Whether a loose card gets a place on another."""
    return move.target[:1] == "t" and bool(table.pile(move.target)) and not is_idle(table, move)


def _to_the_stock(table: Position, merit: _Merit) -> list[Move]:
    """A deal, once each gap has what suits it best. Empty if the stock can bring nothing new."""
    rules, line = table.rules, []
    if not rules.deals_rows:
        return [DEAL] * (UNSEEN in table.stock or bool(rules.passes and _holds_a_play(table)))
    while table.stock and not can_deal(table):
        gap = f"t{table.columns.index(())}"
        fills = [
            move
            for move in legal_moves(table)
            if move.target == gap and move.count < len(table.pile(move.source))
        ]
        if not fills:
            return []
        line.append(max(fills, key=lambda move: merit.of(play(table, move))))
        table = play(table, line[-1])
        if shows_a_card(table):
            return line
    return line + [DEAL] * bool(table.stock)


def _holds_a_play(table: Position) -> bool:
    """Whether turning the stock, for as many passes as are left, allows a move that needs it."""
    while can_deal(table):
        table = play(table, DEAL)
        for move in legal_moves(table):
            if move != DEAL and {"s", "w"} & {move.source, move.mate, move.target}:
                return True
    return False
