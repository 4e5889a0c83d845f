"""Piles, each made once and known by its number, and the net's value of a table of them."""

from inspect import getmembers, isfunction

import numba.extending
import numpy as np

from haven.fair.columns import features, tactics
from haven.fair.columns.features import (
    ABSENT,
    AT_HOME,
    FEATURES,
    IN_STOCK,
    LAST_PASS,
    PASSED,
    clutter_of,
    fits,
    joins,
    of_column,
    of_home,
    of_limited_stock,
    of_stock,
)
from haven.fair.columns.net_layout import UNITS, WIDE
from haven.fair.training.columns.arena import (
    PILES,
    SLOTS,
    WINDOW,
    Arena,
    Features,
    Floats,
)
from haven.fair.training.compiler import compiled, compiled_exactly

for _module in (features, tactics):
    for _, _function in getmembers(_module, isfunction):
        if _function.__module__ == _module.__name__:
            numba.extending.register_jitable(_function)

NOTHING = 0  # an absent pile, whose spare row of cards has every face at its own index
_MIX = np.uint64(0x9E3779B97F4A7C15)
_CLUTTER = np.array([clutter_of(feature) for feature in range(FEATURES)])
_SHIFT = np.uint64(29)


@compiled
def mixed(key: np.uint64, number: int) -> np.uint64:
    key = (key + np.uint64(number + 1)) * _MIX
    return key ^ key >> _SHIFT


@compiled
def forget_table(a: Arena) -> None:
    """Also clears the rounding errors of the running sum."""
    for slot in range(SLOTS):
        a.valued[slot] = NOTHING
    for unit in range(UNITS):
        a.units[unit] = 0


@compiled
def forget_piles(a: Arena) -> None:
    a.pile_era += 1
    a.pile_count = 1
    a.kind[NOTHING] = ABSENT
    for face in range(64):
        a.cards[NOTHING, face] = face
    forget_table(a)


@compiled
def _describe(a: Arena, pile: int) -> None:
    size, spider = a.size[pile], a.spider > 0
    run, disorder = min(size, 1), min(size, 1) * 2
    profile = mixed(mixed(_MIX, a.mark[pile]), a.cards[pile, 0] & 15 if size else 0)
    for i in range(1, size):
        card, below = a.cards[pile, i], a.cards[pile, i - 1]
        run = run + 1 if joins(card, below, spider) else 1
        disorder += run == 1
        if not fits(card, below, spider):
            disorder += 1
            profile = mixed(profile, card & 15)
    a.run[pile], a.pile_profile[pile] = run, profile
    a.disorder[pile] = 0 if a.kind[pile] == AT_HOME else disorder + (0 if spider else size)


@compiled
def list_features(a: Arena, pile: int, out: Features, n: int) -> int:
    kind, mark, cards = a.kind[pile], np.int64(a.mark[pile]), a.cards[pile, : a.size[pile]]
    if kind <= PASSED:
        return of_column(out, n, cards, int(mark), int(kind), a.spider > 0)
    if kind == IN_STOCK:
        return of_stock(out, n, cards, int(mark), a.draw)
    if kind >= LAST_PASS:
        return of_limited_stock(out, n, cards, int(mark), a.draw, int(kind - LAST_PASS))
    return of_home(out, n, cards[0] >> 4, int(mark)) if kind == AT_HOME else n


@compiled
def add_row(sums: Floats, row: Floats, window: int) -> None:
    for unit in range(WIDE):
        sums[unit] += row[unit]
    near, tail = sums[window:], row[WIDE:]
    for unit in range(min(WINDOW, len(near))):
        near[unit] += tail[unit]


@compiled_exactly
def _weigh(a: Arena, pile: int) -> None:
    sums = a.sums[pile]
    for unit in range(UNITS):
        sums[unit] = 0
    linear = clutter = 0.0
    for i in range(list_features(a, pile, a.scratch[:], 0)):
        feature = a.scratch[i]
        add_row(sums, a.rows[feature], a.window[feature])
        linear += a.linear[feature]
        clutter += _CLUTTER[feature]
    a.pile_linear[pile], a.clutter[pile] = linear, clutter


@compiled
def pile_of(
    a: Arena, kind: int, mark: int, base: int, keep: int, more: int, start: int, end: int
) -> int:
    """The first `keep` cards of `base`, then those of `more` from `start` to `end`."""
    new: int = a.pile_count
    key = mixed(mixed(_MIX, kind), mark)
    for i in range(keep):
        key = mixed(key, a.cards[base, i])
    for i in range(start, end):
        key = mixed(key, a.cards[more, i])
    at = np.int64(key >> _SHIFT) & (2 * PILES - 1)
    while a.pile_index[at, 0] == a.pile_era:
        known: int = a.pile_index[at, 1]
        if a.pile_key[known] == key:
            return known
        at = (at + 1) & (2 * PILES - 1)
    a.pile_index[at, 0], a.pile_index[at, 1] = a.pile_era, new
    a.pile_count += 1
    for i in range(keep):
        a.cards[new, i] = a.cards[base, i]
    for i in range(start, end):
        a.cards[new, keep + i - start] = a.cards[more, i]
    a.pile_key[new], a.kind[new], a.mark[new], a.size[new] = key, kind, mark, keep + end - start
    _describe(a, new)
    _weigh(a, new)
    return new


@compiled
def home_of(a: Arena, suit: int, count: int) -> int:
    """Its one card is the top one, or the suit's rank 0."""
    top = (suit << 4) + min(count, 13)
    return pile_of(a, AT_HOME, count, NOTHING, 0, NOTHING, top, top + 1)


@compiled
def evaluate(a: Arena, node: int, dealing: int) -> float:
    """Log odds. Only the piles that differ from the last table's are taken out and put in."""
    units = a.units
    total = np.float32(a.constants[a.stage * 2 + dealing])
    for slot in range(SLOTS):
        pile, old = a.tables[node, slot], a.valued[slot]
        total += a.pile_linear[pile]
        if pile != old:
            a.valued[slot] = pile
            put, taken = a.sums[pile], a.sums[old]
            for unit in range(UNITS):
                units[unit] += put[unit] - taken[unit]
    biases, outputs = a.biases[a.stage * 2 + dealing], a.outputs[a.stage]
    for unit in range(UNITS):
        total += max(units[unit] + biases[unit], np.float32(0)) * outputs[unit]
    return float(total)
