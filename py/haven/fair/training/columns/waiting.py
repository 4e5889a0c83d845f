"""The tables that wait to be expanded: a skew heap for each profile, and a heap of the profiles.

Of equals, the older table is first.
"""

import numpy as np

from haven.fair.training.columns.arena import NODES, Arena
from haven.fair.training.compiler import compiled_exactly

_ERA, _EXPANDED, _FIRST = range(3)  # of a profile


@compiled_exactly
def _group_of(a: Arena, profile: np.uint64) -> int:
    at = np.int64(profile >> np.uint64(20)) & (NODES - 1)
    while a.profiles[at, _ERA] == a.node_era:
        if a.profile_key[at] == profile:
            return int(at)
        at = (at + 1) & (NODES - 1)
    a.profile_key[at] = profile
    a.profiles[at, _ERA], a.profiles[at, _EXPANDED], a.profiles[at, _FIRST] = a.node_era, 0, -1
    return int(at)


@compiled_exactly
def _precedes(cost: float, node: int, other_cost: float, other: int) -> bool:
    return cost < other_cost or (cost == other_cost and node < other)


@compiled_exactly
def _merged(a: Arena, one: int, other: int) -> int:
    root = last = -1
    while one >= 0 or other >= 0:
        if one < 0 or (other >= 0 and _precedes(a.cost[other], other, a.cost[one], one)):
            one, other = other, one
        if last < 0:
            root = one
        else:
            a.below[last, 0] = one
        if other < 0:
            break
        last, one = one, a.below[one, 1]
        a.below[last, 1] = a.below[last, 0]
    return root


@compiled_exactly
def _place(a: Arena, at: int, due: float, node: int, expanded: int) -> None:
    a.due[at], a.queued[at, 0], a.queued[at, 1] = due, node, expanded


@compiled_exactly
def _enqueue(a: Arena, group: int) -> None:
    node, expanded, at = a.profiles[group, _FIRST], a.profiles[group, _EXPANDED], a.heap_size
    due = a.cost[node] + a.variety * np.sqrt(expanded)
    a.heap_size += 1
    while at and _precedes(due, node, a.due[(at - 1) >> 1], a.queued[(at - 1) >> 1, 0]):
        above = (at - 1) >> 1
        _place(a, at, a.due[above], a.queued[above, 0], a.queued[above, 1])
        at = above
    _place(a, at, due, node, expanded)


@compiled_exactly
def _drop_first(a: Arena) -> None:
    a.heap_size -= 1
    due, node, expanded = a.due[a.heap_size], a.queued[a.heap_size, 0], a.queued[a.heap_size, 1]
    at = 0
    while 2 * at + 1 < a.heap_size:
        child = 2 * at + 1
        if child + 1 < a.heap_size and _precedes(
            a.due[child + 1], a.queued[child + 1, 0], a.due[child], a.queued[child, 0]
        ):
            child += 1
        if _precedes(due, node, a.due[child], a.queued[child, 0]):
            break
        _place(a, at, a.due[child], a.queued[child, 0], a.queued[child, 1])
        at = child
    _place(a, at, due, node, expanded)


@compiled_exactly
def push(a: Arena, node: int, profile: np.uint64, cost: float) -> None:
    group = a.group[node] = _group_of(a, profile)
    a.cost[node], a.below[node, 0], a.below[node, 1] = cost, -1, -1
    a.profiles[group, _FIRST] = _merged(a, a.profiles[group, _FIRST], node)
    a.waiting += 1
    if a.profiles[group, _FIRST] == node:
        _enqueue(a, group)


@compiled_exactly
def pop(a: Arena) -> int:
    while True:
        group, expanded = a.group[a.queued[0, 0]], a.queued[0, 1]
        _drop_first(a)
        if expanded == a.profiles[group, _EXPANDED]:
            node: int = a.profiles[group, _FIRST]
            a.profiles[group, _FIRST] = _merged(a, a.below[node, 0], a.below[node, 1])
            a.profiles[group, _EXPANDED] += 1
            a.waiting -= 1
            if a.profiles[group, _FIRST] >= 0:
                _enqueue(a, group)
            return node
