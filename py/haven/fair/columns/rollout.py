"""Checks what a move seems to cost, by playing on from it and from the better line.

The net alone often charges for a plan that was only put off, and can still be played after the
next card. A few turns on, the two games have then come together again.
"""

from collections.abc import Sequence
from dataclasses import dataclass
from math import sqrt
from random import Random
from statistics import fmean, stdev

from haven.engine.cards import UNSEEN
from haven.engine.moves import Move, play, replay
from haven.engine.position import Position
from haven.engine.view import CERTAIN, MISTAKE, View
from haven.fair.columns.player import ColumnsPlayer
from haven.fair.columns.tactics import TACTICS
from haven.fair.decision import Work

_FIRST_LOOK = 4  # shuffles after which a lead that is far too small is let go
_SHUFFLES, _MOST_SHUFFLES = 10, 30  # the second while it is in doubt whether there was a mistake


@dataclass(frozen=True)
class Lead:
    """Of the better line, in parts of `CERTAIN`. `error` is its standard error."""

    parts: int
    error: int

    @property
    def in_doubt(self) -> bool:
        """Whether it may be a mistake's, and may be less than half of that."""
        return self.parts + self.error >= MISTAKE and self.parts - 2 * self.error < MISTAKE / 2


def roll_out(player: ColumnsPlayer, view: View, move: Move, better: Sequence[Move]) -> Work[Lead]:
    """Both are played on the same made-up orders of the unseen cards."""
    leads: list[float] = []
    for seed in range(_MOST_SHUFFLES):
        guess = dealt(view, Random(seed))
        taken = yield from _chance_later(player, play(guess, move))
        leads.append(CERTAIN * ((yield from _chance_later(player, replay(guess, better))) - taken))
        if len(leads) == _FIRST_LOOK and fmean(leads) < MISTAKE / 3:
            break
        if len(leads) >= _SHUFFLES and not _lead(leads).in_doubt:
            break
    return _lead(leads)


def _lead(leads: list[float]) -> Lead:
    return Lead(round(fmean(leads)), round(stdev(leads) / sqrt(len(leads))))


def _chance_later(player: ColumnsPlayer, position: Position) -> Work[float]:
    rules = position.rules
    for _ in range(TACTICS[rules.id].rollout_turns):
        seen = position.stock if rules.draw and (position.redeals or not rules.passes) else ()
        decision = yield from player.decide_quickly(View(position, seen))
        if decision.proved or not decision.line:
            break
        position = replay(position, decision.line)
    return decision.chance


def dealt(view: View, random: Random) -> Position:
    """The view's table, with its unseen cards in a made-up order."""
    cards, table = iter(random.sample(view.unseen, len(view.unseen))), view.table

    def filled(pile: Sequence[int]) -> tuple[int, ...]:
        return tuple(next(cards) if card == UNSEEN else card for card in pile)

    columns, stock = tuple(map(filled, table.columns)), filled(table.stock)
    return Position(
        table.rules, columns, table.hidden, (), stock, table.waste, table.foundations,
        redeals=table.redeals,
    )  # fmt: skip
