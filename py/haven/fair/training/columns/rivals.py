"""Offers that were not played, each tried for one decision on the cards that the best one meets.

The two then differ by the choice and not by luck, which is what the net must learn to tell.
"""

import numpy as np

from haven.fair.training.columns.arena import Arena
from haven.fair.training.columns.dealer import reveal, set_root, turning
from haven.fair.training.columns.player import chance_of
from haven.fair.training.columns.search import search
from haven.fair.training.compiler import compiled

_SPREAD = 0.3  # in log odds: an offer that is this much worse is picked e times less often
_HOPELESS = 3.0  # one that is this much worse is never picked
_DEAL_LEAD = 0.5  # a game has few deals to learn from, so they are picked more often


@compiled
def pick_rival(a: Arena) -> int:
    """One of `offers` other than the best, or -1."""
    rival, most = -1, -1e9
    for i in range(a.offer_count):
        if i != a.best and a.scores[i] > a.scores[a.best] - _HOPELESS:
            score = a.scores[i] + _DEAL_LEAD * (a.offers[i] & 1) + np.random.gumbel(0.0, _SPREAD)
            if score > most:
                rival, most = a.offers[i], score
    return rival


@compiled
def try_rival(a: Arena, rival: int, expansions: int, overtime: int) -> float:
    """The chance at the decision after it. This overwrites the search and its tables."""
    node, stage, left, cards = rival >> 1, a.stage, a.left, a.face_down.copy()
    best = a.offers[a.best] >> 1
    ours, its = turning(a, best), turning(a, node)
    if ours >= 0 and its >= 0:
        i, j = a.mark[a.tables[best, ours]] - 1, a.mark[a.tables[node, its]] - 1
        a.face_down[ours, i], a.face_down[its, j] = cards[its, j], cards[ours, i]
    set_root(a, a.tables[node])
    reveal(a, rival & 1)
    search(a, expansions, overtime)
    a.stage, a.left = stage, left
    for column in range(a.columns):
        for depth in range(a.dealt[column]):
            a.face_down[column, depth] = cards[column, depth]
    if a.won or a.best < 0:
        return 1.0 if a.won else 0.0
    return chance_of(a.odds[a.best])
