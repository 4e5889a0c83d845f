"""Every way to show the next card, and what each is worth."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Protocol

from haven.engine.move import Move
from haven.engine.moves import legal_moves, play, shape_of
from haven.engine.position import Position
from haven.engine.view import shows_a_card
from haven.fair.decision import Work

LEAST = 1e-6  # the chance of a table that is not proved lost
_BEAM = 6  # tables that go on to each next card of the stock, while its cards are known


class Evaluator(Protocol):
    """Values the tables that follow from one view."""

    def bonus(self, line: Sequence[Move]) -> float:
        """What is added to a line's chance, so that near ties go to the better score."""
        ...

    def chance(self, table: Position, move: Move) -> Work[float]:
        """Of the table that `move` has just made. It is 0 only if nothing can win."""
        ...


@dataclass(frozen=True)
class Offer:
    table: Position
    line: tuple[Move, ...] = ()
    chance: float = 0


def list_offers(start: Position, evaluator: Evaluator) -> Work[tuple[list[Offer], bool]]:
    """The best first, and whether every line was tried. A win is the only offer, if there is one.

    Lines are tried in rounds, one for each card that leaves the stock.
    """

    def merit(offer: Offer) -> float:
        return offer.chance + evaluator.bonus(offer.line)

    shape = shape_of(start.rules)
    offers: list[Offer] = []
    tables, seen, complete = [Offer(start)], {_key(start)}, True
    while tables:
        onward: list[Offer] = []
        for before in tables:  # It grows.
            king = shape.safe_move(before.table)
            for move in [king] if king else legal_moves(before.table):
                table, line = play(before.table, move), (*before.line, move)
                if table.is_won():
                    return [Offer(table, line, 1)], complete
                if (key := _key(table)) in seen:
                    continue
                seen.add(key)
                shows = shows_a_card(table)
                if not shows and table.stock == before.table.stock:
                    tables.append(Offer(table, line))
                elif chance := (yield from evaluator.chance(table, move)):
                    (offers if shows else onward).append(Offer(table, line, chance))
            yield
        complete &= len(onward) <= _BEAM
        tables = sorted(onward, key=merit, reverse=True)[:_BEAM]
    return sorted(offers, key=merit, reverse=True), complete


def _key(table: Position) -> object:
    """Where the waste never comes round again, only its top card matters."""
    waste = table.waste if table.rules.passes > 1 else table.waste[-1:]
    return table.columns, table.stock, waste, table.redeals
