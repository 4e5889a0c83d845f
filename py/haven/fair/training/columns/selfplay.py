"""Quick games, and the samples that they give."""

from typing import Annotated, Any

import numba
import numpy as np

from haven.fair.columns.features import MOST
from haven.fair.columns.tactics import OVERTIME
from haven.fair.training.columns.arena import RING, SLOTS, STOCK, Arena, Floats, Places
from haven.fair.training.columns.dealer import lay_out, renew_piles, reveal, set_root, shuffle
from haven.fair.training.columns.delay import needed_first
from haven.fair.training.columns.piles import list_features
from haven.fair.training.columns.player import DECISIONS, chance_of
from haven.fair.training.columns.rivals import pick_rival, try_rival
from haven.fair.training.columns.search import ROOT, search
from haven.fair.training.compiler import compiled

ROUND = 2048  # new samples between one update of the playing net and the next
TRACE = 0.7  # the lambda of TD(lambda)
_SPIDER_OVERTIME = 10  # times the expansions
_PLAYED_OUT = 0.1  # the share of games that go on once they seem decided
_ON_THE_WAY = 0.3  # the share of decisions that also give a table on the way to the offer
_MESS_HALVING = 40  # cards' worth of disorder that halves the reward for a near miss

# The latest samples. A `phase` is twice the deals left, plus 1 just before a deal.
SAMPLES = np.dtype(
    [
        ("features", "i2", (RING, MOST)),
        ("count", "i4", RING),
        ("phase", "i4", RING),
        ("turn", "i4", RING),  # which decision of its game
        ("rival", "i4", RING),  # 1 if the next sample is the offer that was played instead
        ("target", "f4", RING),
        ("stored", "i8"),
    ],
    align=True,
)
Ring = Annotated[Any, numba.from_dtype(SAMPLES)]


@compiled
def _overtime(a: Arena, expansions: int) -> int:
    """With less than the player's, a fifth of Klondike's games end just short of a long plan.

    Spider's dead ends are real, and have suits to shuffle for ever.
    """
    return _SPIDER_OVERTIME * expansions if a.spider else OVERTIME


@compiled
def _store(a: Arena, ring: Ring, table: Places, dealing: int, turn: int) -> None:
    at, count = ring.stored % RING, 0
    for slot in range(SLOTS):
        count = list_features(a, table[slot], ring.features[at], count)
    ring.count[at], ring.phase[at] = count, a.stage * 2 + dealing
    ring.turn[at], ring.rival[at] = turn, 0
    ring.stored += 1


@compiled
def _sample(a: Arena, ring: Ring, chosen: Places, turn: int, expansions: int) -> None:
    """Stores what a decision teaches. This overwrites the search and its tables."""
    rival, at, best = pick_rival(a), ring.stored % RING, a.offers[a.best]
    if rival >= 0:
        _store(a, ring, a.tables[rival >> 1], rival & 1, turn)
    _store(a, ring, chosen, best & 1, turn)
    if np.random.random() < _ON_THE_WAY:  # It teaches the search which tables to look at first.
        node = best >> 1 if best & 1 else a.parent[best >> 1]
        for _ in range(np.random.randint(a.length[node] + 1)):
            node = a.parent[node]
        _store(a, ring, a.tables[node], 0, turn)
    if rival >= 0:
        ring.rival[at] = 1
        ring.target[at] = try_rival(a, rival, expansions, _overtime(a, expansions))


@compiled
def _mess(a: Arena) -> int:
    mess = 2 * a.size[a.tables[ROOT, STOCK]]
    for column in range(a.columns):
        pile = a.tables[ROOT, column]
        mess += a.disorder[pile] + 3 * a.mark[pile]
    return int(mess)


@compiled
def _set_targets(ring: Ring, first: int, values: Floats, reward: float) -> None:
    """For a game's samples. A rival shares all the luck that came after the next decision."""
    sample, target, after = ring.stored - 1, reward, reward
    for turn in range(len(values) - 1, -1, -1):
        while sample >= first and ring.turn[sample % RING] == turn:
            at = sample % RING
            ring.target[at] = target + (ring.target[at] - after if ring.rival[at] else 0)
            sample -= 1
        after = chance_of(values[turn])
        target = TRACE * target + (1 - TRACE) * after


@compiled
def play_quickly(a: Arena, ring: Ring, expansions: int, near_miss: float, decided: float) -> float:
    """Plays on from `ROOT`, and returns the reward. Log odds beyond `decided` end the game."""
    values, first, turns = np.empty(DECISIONS, np.float32), ring.stored, 0
    while True:
        search(a, expansions, _overtime(a, expansions))
        if a.won or a.best < 0:
            reward = 1.0 if a.won else near_miss * 0.5 ** (_mess(a) / _MESS_HALVING)
            break
        values[turns] = a.odds[a.best]
        if abs(values[turns]) > decided:
            reward = chance_of(values[turns])
            break
        chosen, deals = needed_first(a, a.best), a.offers[a.best] & 1
        _sample(a, ring, chosen, turns, expansions)
        turns += 1
        set_root(a, chosen)
        renew_piles(a)
        reveal(a, deals)
    _set_targets(ring, first, values[:turns], reward)
    return reward


@compiled
def practise(
    a: Arena, ring: Ring, expansions: int, near_miss: float, handicap: int, decided: float
) -> Any:
    """Plays until there are `ROUND` new samples. Returns the games played, and those won."""
    games = wins = 0
    enough = ring.stored + ROUND
    while ring.stored < enough:
        shuffle(a)
        lay_out(a)
        for _ in range(np.random.randint(min(handicap, a.stage) + 1)):
            reveal(a, 1)
        played_out = near_miss > 0 or np.random.random() < _PLAYED_OUT
        wins += play_quickly(a, ring, expansions, near_miss, 1e9 if played_out else decided) > 0.5
        games += 1
    return games, wins
