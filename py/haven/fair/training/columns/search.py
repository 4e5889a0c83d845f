"""One decision, compiled: the twin of `haven.fair.columns.search`, which explains it.

It takes the same steps in the same order, and works out each cost with the same operations, so that
ties fall the same way.
"""

import numpy as np

from haven.fair.columns.tactics import FILLS, OVERTIME, SURE, worth_searching
from haven.fair.training.columns.arena import HOMES, NODES, PILES, SLOTS, STOCK, Arena, Places
from haven.fair.training.columns.piles import evaluate, forget_table
from haven.fair.training.columns.steps import NO_STEP, list_steps, packed, take, takes_back
from haven.fair.training.columns.waiting import pop, push
from haven.fair.training.compiler import compiled_exactly

ROOT = 0
_OPEN_TOLL = 0.002  # for each step toward a win with every card seen, which takes dozens
_ROOM = 3000  # more than one expansion can make, of piles or of nodes


@compiled_exactly
def _burden(a: Arena, node: int) -> float:
    clutter = 0.0
    for column in range(a.columns):
        clutter += a.clutter[a.tables[node, column]]
    burden = a.tidiness * clutter
    if a.passes:
        burden += a.waste_cost * a.size[a.tables[node, STOCK]]
        home = 0
        for slot in range(HOMES, SLOTS):
            home += a.mark[a.tables[node, slot]]
        burden -= a.home_gain * home
    return float(burden)


@compiled_exactly
def _offer(a: Arena, node: int, odds: float, deals: int) -> None:
    score = min(odds, SURE) - _burden(a, node) - a.move_cost * a.length[node]
    score -= a.deal_cost * deals
    at = a.offer_count
    a.offers[at], a.scores[at], a.odds[at] = 2 * node + deals, score, odds
    a.offer_count += 1
    if a.best < 0 or score > a.scores[a.best]:
        a.best = at


@compiled_exactly
def _is_new(a: Arena, node: int) -> bool:
    key = np.uint64(0)
    for slot in range(HOMES):
        key += a.pile_key[a.tables[node, slot]]
    at = np.int64(key >> np.uint64(20)) & (2 * NODES - 1)
    while a.seen[at, 0] == a.node_era:
        if a.seen[at, 1] == np.int64(key):
            return False
        at = (at + 1) & (2 * NODES - 1)
    a.seen[at, 0], a.seen[at, 1] = a.node_era, np.int64(key)
    return True


@compiled_exactly
def _visit(a: Arena) -> None:
    """Takes up the table that has been written at `node_count`, unless it is known."""
    node = a.node_count
    if not _is_new(a, node):
        return
    a.node_count += 1
    profile, turns, gaps, disorder, cards = np.uint64(0), False, False, 0, 0
    for column in range(a.columns):
        pile = a.tables[node, column]
        profile += a.pile_profile[pile]
        disorder += a.disorder[pile]
        cards += a.size[pile] + a.mark[pile]
        if not a.size[pile]:
            turns |= a.mark[pile] > 0
            gaps = True
    if a.stage and cards < a.columns:
        return
    if a.open:
        disorder += 3 * a.size[a.tables[node, STOCK]]
        a.won |= disorder == 0
        value = -disorder / 8
    else:
        value = evaluate(a, node, 0)
    a.value[node] = value
    if turns:
        _offer(a, node, value, 0)
        return
    if (a.stage and not gaps) or (a.passes and a.left and not takes_back(a.step[node])):
        _offer(a, node, evaluate(a, node, 1), 1)
    toll = _OPEN_TOLL if a.open else a.step_toll
    push(a, node, profile, toll * a.length[node] + _burden(a, node) - value)


@compiled_exactly
def _expand(a: Arena, node: int) -> int:
    """Returns the number of gaps."""
    gaps, last = list_steps(a, node), a.step[node]
    for i in range(a.found_count):
        if not takes_back(last) or a.found[i] >> 24 == last >> 24:
            take(a, node, a.found[i])
            _visit(a)
    return gaps


@compiled_exactly
def _fill_and_deal(a: Arena, node: int) -> None:
    for target in range(a.columns):
        if a.size[a.tables[node, target]]:
            continue
        best, best_step = -1e9, NO_STEP
        for source in range(a.columns):
            pile = a.tables[node, source]
            size = int(a.size[pile])
            for at in range(max(size - a.run[pile], 1), size):
                take(a, node, packed(source, at, size, target))
                value = evaluate(a, a.node_count, 1)
                if value > best:
                    best, best_step = value, a.step[a.node_count]
        if best_step == NO_STEP:
            return
        take(a, node, best_step)
        node = a.node_count
        a.node_count += 1
    _offer(a, node, evaluate(a, node, 1), 1)


@compiled_exactly
def _rank(a: Arena, node: int, best: Places) -> None:
    """Keeps in `best` the nodes of the highest values, and the earlier of equals. -1 is none."""
    at = len(best)
    while at and (best[at - 1] < 0 or a.value[node] > a.value[best[at - 1]]):
        at -= 1
        if at + 1 < len(best):
            best[at + 1] = best[at]
        best[at] = node


@compiled_exactly
def search(a: Arena, expansions: int, overtime: int) -> None:
    """From the table at `ROOT`. Sets `won`, or else `best`: a place in `offers`, or -1."""
    a.node_era += 1
    a.node_count = a.heap_size = a.waiting = a.offer_count = a.won = 0
    a.best = -1
    a.parent[ROOT], a.step[ROOT], a.length[ROOT] = -1, NO_STEP, 0
    a.open = a.stage == 0 and a.left == 0
    for column in range(a.columns):
        if a.mark[a.tables[ROOT, column]]:
            a.open = 0
    forget_table(a)
    _visit(a)
    gapped = np.full(FILLS, -1, np.int32)
    done = 0
    while a.waiting and not a.won and a.node_count < NODES - _ROOM and a.pile_count < PILES - _ROOM:
        if done >= (
            worth_searching(expansions, a.odds[a.best])
            if a.best >= 0
            else expansions + (OVERTIME if a.open else overtime if gapped[0] < 0 else 0)
        ):
            break
        node = pop(a)
        done += 1
        if _expand(a, node) and a.stage:
            _rank(a, node, gapped)
    for i in range(FILLS):
        if gapped[i] >= 0:
            _fill_and_deal(a, gapped[i])
