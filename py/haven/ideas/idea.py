"""What an idea is, and what it is shown: two lines from one table.

Every table here is a view's, so nothing can depend on a card that the player has not seen.
"""

from __future__ import annotations

from typing import Sequence, TypeAlias

from haven.engine.moves import DEAL, Move, lifted_card, replay
from haven.engine.position import Pile, Position
from haven.engine.rules import Rules
from haven.engine.runs import single_moves

# A key of the catalogue and its arguments. A name that ends in `card` holds a card of the table,
# and one that ends in `column` a column's number, counted from 1. `card_column` goes with `card`.
Fact: TypeAlias = "tuple[str, dict[str, int]]"
Case: TypeAlias = "tuple[float, list[Fact]]"  # by how much merit a plan leads, and what shows it


class Outcome:
    """A line, played. `end` is its last table, or the one before that if it ends by dealing.

    If it is `on_show`, as a hint is, the facts about it must begin with its first move.
    """

    def __init__(self, table: Position, line: Sequence[Move], *, on_show: bool = False) -> None:
        self.line = line
        self.on_show = on_show
        self.tables = [table]  # before each move, and after the last
        for move in line:
            table = replay(table, single_moves(table, move))
            self.tables.append(table)
        self.deals = bool(line) and line[-1] == DEAL
        self.end = self.tables[-1 - self.deals]

    def card(self, at: int) -> int:
        """The card that a move lifts, or none for a deal."""
        move = self.line[at]
        return lifted_card(self.tables[at], move.source, move.count) if move.target else 0

    def onto(self, at: int) -> int:
        """The card that it lands on or pairs with, or none."""
        pile = self.line[at].mate or self.line[at].target
        cards = self.tables[at].pile(pile) if pile and pile[0] not in "fc" else ()
        return cards[-1] if cards else 0


class Contrast:
    """A better `plan`, and the `other` line, whose first move is the one in question."""

    def __init__(self, plan: Outcome, other: Outcome) -> None:
        self.plan = plan
        self.other = other
        self.table = plan.tables[0]
        self.move = other.line[0]


class Idea:
    """A rule that a person can apply at the table. Its name and words are `idea.ID.…`.

    The student plays for the table of most merit. An idea's merit is the sum of `of_column` and
    `of_table`, of which it defines one or both, and `weight` is what a unit of it is worth.
    """

    id = ""  # public and stable

    def __init__(self, weight: float) -> None:
        self.weight = weight

    def of_column(self, rules: Rules, cards: Pile, down: int) -> float:
        """`down` of the cards lie face down. One more is `UNSEEN` if it has just turned."""
        return 0

    def of_table(self, table: Position) -> float:
        return 0

    def saves(self, table: Position) -> bool:
        """Whether it holds something back here, to be spent once nothing else gains."""
        return False

    def case(self, contrast: Contrast) -> Case | None:
        """None unless the plan follows the idea and the other line breaks it."""
        raise NotImplementedError

    def merit(self, table: Position) -> float:
        columns = zip(table.columns, table.hidden)
        own = sum([self.of_column(table.rules, cards, down) for cards, down in columns])
        return own + self.of_table(table)

    def lead(self, contrast: Contrast) -> float:
        """Rounded, so that equal merits are equal however they were added up."""
        return round(self.merit(contrast.plan.end) - self.merit(contrast.other.end), 4)
