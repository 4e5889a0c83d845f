"""Plays a position to its end with the trainer's compiled twin of the fair player.

Unless told otherwise it searches as far as the shipped one. It is much faster, and knows
Klondike's stock from the start.
"""

from collections.abc import Sequence

import numpy as np

from haven.engine.cards import face_of, suit_of
from haven.engine.position import Position
from haven.engine.rules import Rules
from haven.fair.columns.features import COLUMN, IN_STOCK
from haven.fair.columns.net_layout import WEIGHTS
from haven.fair.training.columns.arena import HOMES, PILES, STOCK, allocate
from haven.fair.training.columns.dealer import arena_for, reveal
from haven.fair.training.columns.learner import install
from haven.fair.training.columns.piles import NOTHING, forget_piles, home_of, pile_of
from haven.fair.training.columns.run import as_floats
from haven.fair.training.columns.search import ROOT
from haven.fair.training.columns.selfplay import DECISIONS, SAMPLES, play
from haven.fair.weights import read_shipped


class Playouts:
    def __init__(self, rules: Rules, expansions: int = 0) -> None:
        weights = read_shipped(rules, WEIGHTS)
        self._arena, self._expansions = arena_for(rules), expansions or weights.expansions
        self._values, self._ring = np.zeros(DECISIONS, np.float32), allocate(SAMPLES)
        install(self._arena, as_floats(weights))

    def wins(self, position: Position) -> bool:
        """The face-down cards turn as they lie in `position`."""
        self._lay_out(position)
        play(self._arena, self._expansions, self._values, self._ring, False)
        return bool(self._arena["won"])

    def _lay_out(self, position: Position) -> None:
        arena, draw, stock, waste = self._arena, position.rules.draw, position.stock, position.waste
        forget_piles(arena)
        table = arena["tables"][ROOT]
        table[:] = NOTHING
        for column, (cards, down) in enumerate(zip(position.columns, position.hidden)):
            arena["face_down"][column, :down] = list(map(face_of, cards[:down]))
            table[column] = self._pile(COLUMN, down, cards[down:])
        for suit in range(4):
            home = [pile for pile in position.foundations if pile and suit_of(pile[0]) == suit]
            table[HOMES + suit] = home_of(arena, suit, sum(map(len, home)))
        if draw:
            drawn = len(waste) if stock and len(waste) % draw else 0
            table[STOCK] = self._pile(IN_STOCK, drawn, waste + stock[::-1])
        arena["stock"][: len(stock)] = list(map(face_of, stock))
        arena["left"], arena["stage"] = (0, 0) if draw else (len(stock), position.deals_left())
        reveal(arena, 0)

    def _pile(self, kind: int, mark: int, cards: Sequence[int]) -> int:
        spare = PILES - 1
        self._arena["cards"][spare, : len(cards)] = list(map(face_of, cards))
        return pile_of(self._arena, kind, mark, spare, len(cards), NOTHING, 0, 0)
