"""Plays a position to its end with the trainer's compiled twin of the fair player.

It is much faster. It knows Klondike's stock from the start, and Vegas's after the first pass. Given
a number of `expansions`, it makes only those and does not look ahead.
"""

from collections.abc import Sequence

import numpy as np

from haven.engine.cards import face_of, suit_of
from haven.engine.plan import order_matters
from haven.engine.position import Position
from haven.engine.rules import Rules
from haven.fair.columns.features import COLUMN
from haven.fair.columns.net_layout import layout_of
from haven.fair.columns.piles import talon_of, turns_blind
from haven.fair.training.columns.arena import HOMES, SPARE, STOCK
from haven.fair.training.columns.dealer import arena_for, reveal
from haven.fair.training.columns.piles import NOTHING, forget_piles, home_of, pile_of
from haven.fair.training.columns.player import DECISIONS, play
from haven.fair.training.columns.run import as_floats
from haven.fair.training.columns.search import ROOT
from haven.fair.training.columns.ties import install
from haven.fair.weights import read_shipped


class Playouts:
    def __init__(self, rules: Rules, expansions: int = 0) -> None:
        weights = read_shipped(rules, layout_of(rules).size)
        self._arena, self._expansions = arena_for(rules), expansions or weights.expansions
        self._decisions = np.zeros((2, DECISIONS), np.float32)
        install(self._arena, layout_of(rules), as_floats(weights))
        if expansions:
            self._arena["rivals"] = 1

    def wins(self, position: Position) -> bool:
        """The face-down cards turn as they lie in `position`."""
        self._lay_out(position)
        play(self._arena, self._expansions, *self._decisions)
        return bool(self._arena["won"])

    def _lay_out(self, position: Position) -> None:
        arena = self._arena
        forget_piles(arena)
        table = arena["tables"][ROOT]
        table[:] = NOTHING
        for column, (cards, down) in enumerate(zip(position.columns, position.hidden)):
            arena["face_down"][column, :down] = list(map(face_of, cards[:down]))
            table[column] = self._pile(COLUMN, down, cards[down:])
        for suit in range(4):
            home = [pile for pile in position.foundations if pile and suit_of(pile[0]) == suit]
            table[HOMES + suit] = home_of(arena, suit, sum(map(len, home)))
        if position.rules.draw:
            table[STOCK] = self._pile(*talon_of(position))
        stock, deals = position.stock, order_matters(position)
        arena["stock"][: len(stock)] = list(map(face_of, stock))
        arena["left"] = len(stock) * (deals or turns_blind(position))
        arena["stage"] = position.deals_left() * deals
        reveal(arena, 0)

    def _pile(self, kind: int, mark: int, cards: Sequence[int]) -> int:
        self._arena["cards"][SPARE, : len(cards)] = list(map(face_of, cards))
        return pile_of(self._arena, kind, mark, SPARE, len(cards), NOTHING, 0, 0)
