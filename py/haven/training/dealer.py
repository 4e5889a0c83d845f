"""Shuffles and deals. The search never reads the unseen cards, which are turned up here."""

import numpy as np

from haven.engine.cards import SUITS
from haven.engine.rules import SPIDER, Rules
from haven.solver.fair.features import COLUMN, IN_STOCK, PASSED
from haven.solver.fair.tactics import TACTICS
from haven.training.arena import ARENA, HOMES, PILES, SLOTS, STOCK, Arena, allocate, compiled
from haven.training.piles import NOTHING, forget_piles, home_of, pile_of
from haven.training.search import ROOT, put


def arena_for(rules: Rules) -> Arena:
    a = allocate(ARENA)
    a["columns"], a["spider"], a["draw"] = len(rules.columns), rules.family == SPIDER, rules.draw
    a["suits"] = sum(1 << SUITS.index(letter) for letter in rules.suits)
    a["dealt"][: len(rules.columns)] = rules.columns
    for name, weight in vars(TACTICS[rules.id]).items():
        a[name] = weight
    return a


@compiled
def seed(number: int) -> None:
    np.random.seed(number)


@compiled
def _draw(a: Arena) -> int:
    a.left -= 1
    return int(a.stock[a.left])


@compiled
def shuffle(a: Arena) -> None:
    """Fills `face_down` and `stock` for a new game."""
    a.left = 0
    while a.left < (104 if a.spider else 52):
        for face in range(64):
            if a.suits >> (face >> 4) & 1 and 1 <= face & 15 <= 13:
                at = np.random.randint(a.left + 1)
                a.stock[a.left] = a.stock[at]
                a.stock[at] = face
                a.left += 1
    for column in range(a.columns):
        for depth in range(a.dealt[column]):
            a.face_down[column, depth] = _draw(a)


@compiled
def reveal(a: Arena, dealing: int) -> None:
    """Deals on the table at `ROOT` if asked to, and turns its uncovered cards."""
    if dealing:
        for column in range(min(a.columns, a.left)):
            card = _draw(a)
            put(a, ROOT, column, NOTHING, card, card + 1)
        a.stage -= 1
    for column in range(a.columns):
        pile = a.tables[ROOT, column]
        kind, size, down = PASSED if 0 < a.left <= column else COLUMN, a.size[pile], a.mark[pile]
        if down and not size:
            card = a.face_down[column, down - 1]
            pile = pile_of(a, kind, down - 1, NOTHING, 0, NOTHING, card, card + 1)
        else:
            pile = pile_of(a, kind, down, pile, size, NOTHING, 0, 0)
        a.tables[ROOT, column] = pile


@compiled
def lay_out(a: Arena) -> None:
    """Puts the shuffled game's first table at `ROOT`."""
    forget_piles(a)
    a.stage = 0 if a.draw else (a.left + a.columns - 1) // a.columns
    a.tables[ROOT, :] = NOTHING
    for column in range(a.columns):
        a.tables[ROOT, column] = pile_of(a, COLUMN, a.dealt[column], NOTHING, 0, NOTHING, 0, 0)
    for suit in range(4):
        a.tables[ROOT, HOMES + suit] = home_of(a, suit, 0)
    for _ in range(a.left if a.draw else 0):  # It is known after one pass, which costs nothing.
        stock, card = a.tables[ROOT, STOCK], _draw(a)
        a.tables[ROOT, STOCK] = pile_of(
            a, IN_STOCK, 0, stock, a.size[stock], NOTHING, card, card + 1
        )
    reveal(a, 0)


@compiled
def renew_piles(a: Arena) -> None:
    """Makes room if it is short, keeping only the piles of the table at `ROOT`."""
    if a.pile_count <= PILES // 2:
        return
    table = a.tables[ROOT, :SLOTS]
    cards, sizes, marks, kinds = a.cards[table], a.size[table], a.mark[table], a.kind[table]
    forget_piles(a)
    spare = PILES - 1
    for slot in range(SLOTS):
        if table[slot] != NOTHING:
            a.cards[spare] = cards[slot]
            table[slot] = pile_of(a, kinds[slot], marks[slot], spare, sizes[slot], NOTHING, 0, 0)
