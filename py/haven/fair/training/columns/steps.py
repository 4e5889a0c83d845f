"""The steps from a table, and where they lead: the twin of `haven.fair.columns.steps`.

A step is packed into one number, a byte each for its source, start, end and target.
"""

import numpy as np

from haven.fair.columns.features import LAST_PASS, comes_up, crossing_frees, fits, joins, passes_to
from haven.fair.training.columns.arena import HOMES, SLOTS, STOCK, Arena
from haven.fair.training.columns.piles import NOTHING, home_of, pile_of
from haven.fair.training.compiler import compiled

NO_STEP = 0


@compiled
def packed(source: int, start: int, end: int, target: int) -> int:
    return source | start << 8 | end << 16 | target << 24


@compiled
def unpacked(step: int) -> tuple[int, int, int, int]:
    return step & 255, step >> 8 & 255, step >> 16 & 255, step >> 24


@compiled
def takes_back(step: int) -> bool:
    return step & 255 >= HOMES


@compiled
def put(a: Arena, node: int, target: int, pile: int, start: int, end: int) -> None:
    """Adds cards of `pile` to a column. In Spider a whole run then leaves."""
    onto = a.tables[node, target]
    kind, down = a.kind[onto], a.mark[onto]
    onto = pile_of(a, kind, down, onto, a.size[onto], pile, start, end)
    if a.spider and a.run[onto] == 13:
        suit = a.cards[onto, a.size[onto] - 1] >> 4
        a.tables[node, HOMES + suit] = home_of(a, suit, a.mark[a.tables[node, HOMES + suit]] + 13)
        onto = pile_of(a, kind, down, onto, a.size[onto] - 13, NOTHING, 0, 0)
    a.tables[node, target] = onto


@compiled
def take(a: Arena, node: int, step: int) -> None:
    """Writes a child of `node` at `node_count`."""
    source, start, end, target = unpacked(step)
    child, pile = a.node_count, a.tables[node, source]
    for slot in range(SLOTS):
        a.tables[child, slot] = a.tables[node, slot]
    a.parent[child], a.step[child], a.length[child] = node, step, a.length[node] + 1
    if source >= HOMES:
        rest = home_of(a, source - HOMES, a.mark[pile] - 1)
    elif source == STOCK:
        size = a.size[pile]
        used = passes_to(start, a.cards[pile, :size], a.mark[pile], a.draw) if a.passes else 0
        turned = start if a.passes or (start % a.draw and end < size) else 0
        rest = pile_of(a, a.kind[pile] - used, turned, pile, start, pile, end, size)
    else:
        rest = pile_of(a, a.kind[pile], a.mark[pile], pile, start, NOTHING, 0, 0)
    a.tables[child, source] = rest
    if target >= HOMES:
        a.tables[child, target] = home_of(a, target - HOMES, a.cards[pile, start] & 15)
    else:
        put(a, child, target, pile, start, end)


@compiled
def _add(a: Arena, source: int, start: int, end: int, target: int) -> None:
    a.found[a.found_count] = packed(source, start, end, target)
    a.found_count += 1


@compiled
def _goes_home(a: Arena, node: int, card: int) -> bool:
    return bool(a.mark[a.tables[node, HOMES + (card >> 4)]] + 1 == card & 15)


@compiled
def _send_home(a: Arena, node: int, source: int, at: int) -> None:
    card = a.cards[a.tables[node, source], at]
    if _goes_home(a, node, card):
        _add(a, source, at, at + 1, HOMES + (card >> 4))


@compiled
def _land(a: Arena, node: int, source: int, start: int, end: int, gap: int, in_suit: bool) -> None:
    """Onto each column that those cards fit, and into `gap` unless that is -1."""
    pile = a.tables[node, source]
    card = a.cards[pile, start]
    for target in range(a.columns if a.wanted >> (card & 15) & 1 else 0):
        below = a.ends[target]
        if target != source and fits(card, below, a.spider > 0):
            longer = a.run[a.tables[node, target]] + end - start > a.run[pile]
            if not in_suit or (card + 1 == below and (a.regroups or longer)):
                _add(a, source, start, end, target)
    if gap >= 0 and (not a.kings_only or card & 15 == 13):
        _add(a, source, start, end, gap)


@compiled
def _carry(a: Arena, node: int, source: int, gap: int, gaps: int) -> None:
    pile = a.tables[node, source]
    size, runs = int(a.size[pile]), 0
    for at in range(size - 1, -1, -1):
        if at and joins(a.cards[pile, at], a.cards[pile, at - 1], True):
            continue
        runs += 1
        if runs > 1 << gaps:
            return
        if runs > 1:
            to_gap = runs <= 1 << (gaps - 1) and (at > 0 or a.mark[pile] > 0)
            _land(a, node, source, at, size, gap if to_gap else -1, False)
        if not at or not fits(a.cards[pile, at], a.cards[pile, at - 1], True):
            return


@compiled
def _gains_by_split(a: Arena, node: int, pile: int, at: int) -> bool:
    cards = a.cards[pile, : a.size[pile]]
    for target in range(a.columns if a.lifts_any else 0):
        onto = a.tables[node, target]
        if crossing_frees(cards, at, a.cards[onto, : a.size[onto]]):
            return True
    return _goes_home(a, node, cards[at - 1])


@compiled
def _from_column(a: Arena, node: int, source: int, gap: int) -> None:
    pile, spider = a.tables[node, source], a.spider > 0
    size = int(a.size[pile])
    for at in range(0 if a.lifts_any else size - a.run[pile], size):
        if at == size - 1 and not spider:
            _send_home(a, node, source, at)
        if gap < 0 and not a.wanted >> (a.cards[pile, at] & 15) & 1:
            continue
        split = at > 0 and joins(a.cards[pile, at], a.cards[pile, at - 1], spider)
        if split and a.kings_only and not _gains_by_split(a, node, pile, at):
            continue
        to_gap = (at or a.mark[pile]) and not (split and spider)
        _land(a, node, source, at, size, gap if to_gap else -1, split and spider)


@compiled
def _from_stock(a: Arena, node: int, gap: int) -> None:
    stock = a.tables[node, STOCK]
    row, turned = a.cards[stock, : a.size[stock]], a.mark[stock]
    for at in range(len(row)):
        if (
            passes_to(at, row, turned, a.draw) <= a.kind[stock] - LAST_PASS
            if a.passes
            else comes_up(at, len(row), turned, a.draw)
        ):
            _send_home(a, node, STOCK, at)
            _land(a, node, STOCK, at, at + 1, gap, False)


@compiled
def list_steps(a: Arena, node: int) -> int:
    """Fills `found`, and returns the number of gaps."""
    gap, gaps = -1, 0
    a.found_count = a.wanted = 0
    for column in range(a.columns - 1, -1, -1):
        pile = a.tables[node, column]
        a.ends[column] = a.cards[pile, a.size[pile] - 1] if a.size[pile] else 0
        a.wanted |= np.int64(1) << (a.ends[column] & 15) >> 1
        if not (a.size[pile] or a.mark[pile]):
            gap, gaps = column, gaps + 1
    for source in range(a.columns):
        _from_column(a, node, source, gap)
        if a.spider and gaps:
            _carry(a, node, source, gap, gaps)
    if a.draw:
        _from_stock(a, node, gap)
    for source in range(HOMES, SLOTS if a.takes_back else 0):
        if a.mark[a.tables[node, source]] > 1:
            _land(a, node, source, 0, 1, gap, False)
    return gaps
