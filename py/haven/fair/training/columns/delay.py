"""Puts off what can follow the card that turns: the twin of `haven.fair.columns.delay`."""

import numpy as np

from haven.fair.training.columns.arena import SLOTS, STOCK, Arena, Places
from haven.fair.training.columns.steps import list_steps, packed, take, unpacked
from haven.fair.training.compiler import compiled


@compiled
def _piles_of(step: int) -> int:
    """A bit for each, but for a stock."""
    source, _, _, target = unpacked(step)
    return (1 << source | 1 << target) & ~(1 << STOCK)


@compiled
def _is_gap(a: Arena, node: int, slot: int) -> bool:
    pile = a.tables[node, slot]
    return bool(slot < a.columns and not (a.size[pile] or a.mark[pile]))


@compiled
def _follow(a: Arena, node: int, origin: int) -> int:
    """The child of `node` by the cards that led to `origin`, or -1."""
    source, start, end, target = unpacked(a.step[origin])
    if source == STOCK:
        card, start = a.cards[a.tables[a.parent[origin], STOCK], start], 0
        while a.cards[a.tables[node, STOCK], start] != card:
            start += 1
        end = start + 1
    listed = target
    for column in range(target - 1, -1, -1):
        if _is_gap(a, node, column) and _is_gap(a, node, target):
            listed = column
    list_steps(a, node)
    for i in range(a.found_count):
        if a.found[i] == packed(source, start, end, listed):
            take(a, node, packed(source, start, end, target))
            a.node_count += 1
            return int(a.node_count - 1)
    return -1


@compiled
def _follow_all(a: Arena, node: int, origins: Places) -> int:
    """The last of `origins` first."""
    for i in range(len(origins) - 1, -1, -1):
        if node >= 0:
            node = _follow(a, node, origins[i])
    return node


@compiled
def needed_first(a: Arena, offer: int) -> Places:
    """The table that is played, for one of `offers`."""
    goal = a.offers[offer] >> 1
    reached: Places = a.tables[goal, :SLOTS].copy()
    if a.offers[offer] & 1:
        return reached
    needed, delayed = np.full(a.length[goal], goal, np.int32), np.empty(a.length[goal], np.int32)
    kept, put_off, touched = 1, 0, _piles_of(a.step[goal])
    node, spare = a.parent[goal], a.node_count
    while a.length[node]:
        sooner = later = -1
        if not touched & _piles_of(a.step[node]):
            delayed[put_off] = node
            sooner = _follow_all(a, a.parent[node], needed[:kept])
            later = _follow_all(a, sooner, delayed[: put_off + 1])
        if later >= 0 and (a.tables[later, :SLOTS] == a.tables[goal, :SLOTS]).all():
            reached, put_off = a.tables[sooner, :SLOTS].copy(), put_off + 1
        else:
            needed[kept], touched = node, touched | _piles_of(a.step[node])
            kept += 1
        node, a.node_count = a.parent[node], spare
    return reached
