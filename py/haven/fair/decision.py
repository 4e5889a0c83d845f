"""What a fair player answers: a decision, or its judgement of someone else's turn."""

from collections.abc import Generator, Sequence
from dataclasses import dataclass
from typing import TypeVar

from haven.engine.moves import Move
from haven.engine.view import CERTAIN, CLEAR_LEAD

T = TypeVar("T")
Work = Generator[None, None, T]


@dataclass(frozen=True)
class Decision:
    """`line` runs up to the move that shows a new card, or to the win.

    `rival` is the best line with another ending, if there is one, and `lead` how many parts
    less its chance is. `proved` says that the chance is exact: the line wins, or nothing can.
    Without `known`, a search ran out before it found a line, and the chance means nothing.
    """

    chance: float
    line: tuple[Move, ...] = ()
    rival: tuple[Move, ...] = ()
    proved: bool = False
    lead: int = 0
    known: bool = True

    @property
    def is_close(self) -> bool:
        return bool(self.rival) and self.lead < CLEAR_LEAD

    @property
    def parts(self) -> int:
        """The chance, out of `CERTAIN`. Only a proof is certain."""
        parts = round(self.chance * CERTAIN)
        return min(max(parts, 1), CERTAIN - 1) if self.line and not self.proved else parts


@dataclass(frozen=True)
class Slip:
    """The move at an index of the turn, and the decision that it fell short of.

    `unforeseen` is the part of the cost that only a rollout found, and so is not in the chance.
    """

    at: int
    cost: int
    better: Decision
    unforeseen: int = 0


@dataclass(frozen=True)
class Judgement:
    """`chance` is that at the turn's start. Like each cost, it is in parts of `CERTAIN`."""

    chance: int
    slips: Sequence[Slip] = ()
    known: bool = True  # unless every card was seen, and the solver ran out

    @property
    def unforeseen(self) -> int:
        """How much better the player stood than the chance says."""
        return min(sum(slip.unforeseen for slip in self.slips), max(CERTAIN - 1 - self.chance, 0))
