"""Shuffles and deals. The search never reads the unseen cards, which are turned up here."""

import numpy as np

from haven.engine.cards import SUITS
from haven.engine.rules import Rules
from haven.fair.columns.features import BLANK, COLUMN, IN_STOCK, LAST_PASS, PASSED
from haven.fair.columns.tactics import TACTICS
from haven.fair.training.columns.arena import (
    ARENA,
    HOMES,
    PILES,
    POLICIES,
    SLOTS,
    SPARE,
    STOCK,
    Arena,
    Places,
    allocate,
)
from haven.fair.training.columns.piles import NOTHING, forget_piles, home_of, pile_of
from haven.fair.training.columns.search import ROOT
from haven.fair.training.columns.steps import put
from haven.fair.training.compiler import compiled


def arena_for(rules: Rules) -> Arena:
    a = allocate(ARENA)
    a["columns"], a["spider"], a["deck"] = len(rules.columns), rules.whole_runs_home, rules.cards
    for name in POLICIES:
        a[name] = getattr(rules, name)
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
    while a.left < a.deck:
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
def unseen_cards(a: Arena) -> Places:
    """Those of the table at `ROOT`. Only which they are may be used, and not their order."""
    faces, count = np.empty(a.deck, np.int32), 0
    for column in range(a.columns):
        for depth in range(a.mark[a.tables[ROOT, column]]):
            faces[count] = a.face_down[column, depth]
            count += 1
    for i in range(a.left):
        faces[count + i] = a.stock[i]
    return faces[: count + a.left]


@compiled
def turning(a: Arena, node: int) -> int:
    """The column whose card is about to turn, or -1."""
    for column in range(a.columns):
        if a.mark[a.tables[node, column]] and not a.size[a.tables[node, column]]:
            return column
    return -1


@compiled
def set_root(a: Arena, table: Places) -> None:
    for slot in range(SLOTS):
        a.tables[ROOT, slot] = table[slot]


@compiled
def reveal(a: Arena, dealing: int) -> None:
    """Deals on the table at `ROOT` if asked to, and turns its uncovered cards."""
    if dealing and a.passes:
        pile = a.tables[ROOT, STOCK]
        size, drawn = a.size[pile], a.mark[pile]
        for i in range(size):
            a.cards[SPARE, i] = _draw(a) if drawn <= i < drawn + a.draw else a.cards[pile, i]
        a.tables[ROOT, STOCK] = pile_of(a, a.kind[pile], size - a.left, SPARE, size, NOTHING, 0, 0)
    elif dealing:
        for column in range(min(a.columns, a.left)):
            card = _draw(a)
            put(a, ROOT, column, NOTHING, card, card + 1)
        a.stage -= 1
    for column in range(a.columns):
        pile = a.tables[ROOT, column]
        kind = PASSED if a.stage and a.left <= column else COLUMN
        size, down = a.size[pile], a.mark[pile]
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
        shown = min(a.shown, a.dealt[column])
        down = a.dealt[column] - shown
        for i in range(shown):
            a.cards[SPARE, i] = a.face_down[column, down + i]
        a.tables[ROOT, column] = pile_of(a, COLUMN, down, SPARE, shown, NOTHING, 0, 0)
    for suit in range(4):
        a.tables[ROOT, HOMES + suit] = home_of(a, suit, 0)
    if a.draw:
        kind, size = LAST_PASS + a.passes - 1 if a.passes else IN_STOCK, a.left
        for i in range(size):  # Where passes are not limited, one that costs nothing shows it all.
            a.cards[SPARE, i] = BLANK if a.passes else _draw(a)
        a.tables[ROOT, STOCK] = pile_of(a, kind, 0, SPARE, size, NOTHING, 0, 0)
    reveal(a, 0)


@compiled
def renew_piles(a: Arena) -> None:
    """Makes room if it is short, keeping only the piles of the table at `ROOT`."""
    if a.pile_count <= PILES // 2:
        return
    table = a.tables[ROOT, :SLOTS]
    cards, sizes, marks, kinds = a.cards[table], a.size[table], a.mark[table], a.kind[table]
    forget_piles(a)
    for slot in range(SLOTS):
        if table[slot] != NOTHING:
            a.cards[SPARE] = cards[slot]
            table[slot] = pile_of(a, kinds[slot], marks[slot], SPARE, sizes[slot], NOTHING, 0, 0)
