"""From the numbers that are learnt to the net that plays.

A weight is its own part, plus one that it shares with its *kin*: the same weight for the other
ranks, or for another number of deals left. So what is learnt of one holds for all, until they are
seen to differ. The net is then written out, with each weight in every place that is *tied* to it.
"""

from functools import cache

import numpy as np

from haven.fair.columns.features import FEATURES, PLAIN, clutter_of
from haven.fair.columns.net_layout import NEAR, STAGES, UNITS, WIDE, Layout
from haven.fair.training.columns.arena import NET, ROW, WINDOW, Arena, Floats, Places
from haven.fair.training.compiler import compiled

_PHASES = [(stage, dealing) for stage in range(STAGES) for dealing in (0, 1)]
_FIRST_SIZE = 0.05  # of a weight, in a net that has learnt nothing


@cache
def kin_of(layout: Layout) -> Places:
    """For each weight, the place of its shared part, or -1. Those follow the weights' own."""
    eldest = np.full(layout.size, -1)
    for feature in range(PLAIN):
        eldest[_wide_places(layout, feature)] = _wide_places(layout, feature & ~15)
        eldest[layout.linear(feature)] = layout.linear(feature & ~15)
    at_first_rank = [*range(WIDE)] + [*range(WIDE, WIDE + NEAR)] * 13
    for stage, dealing in _PHASES:
        eldest[layout.biases(stage, dealing)] = np.array(layout.biases(0, 0))[at_first_rank]
        eldest[layout.outputs(stage)] = np.array(layout.outputs(0))[at_first_rank]
    kin = np.unique(eldest, return_inverse=True)[1] - 1
    return np.where(kin < 0, -1, layout.size + kin).astype(np.int32)


def _wide_places(layout: Layout, feature: int) -> list[int]:
    return [at for units, places in layout.inputs(feature) if units.start < WIDE for at in places]


def parts_of(weights: Floats, layout: Layout) -> Floats:
    """With nothing shared yet."""
    return np.pad(weights, (0, kin_of(layout).max() + 1 - layout.size))


def first_parts(layout: Layout, even_at: float, random: np.random.Generator) -> Floats:
    """Small random units, and a linear term that is 0 at a clutter of `even_at`.

    A feature that never occurs keeps no weight of its own, and so takes no room in the file.
    """
    parts = parts_of(np.zeros(layout.size, np.float32), layout)
    rows = ties_of(layout)[0][: FEATURES * ROW].reshape(FEATURES, ROW)
    drawn = np.setdiff1d([*kin_of(layout)[rows[:, :WIDE].ravel()], *rows[:, WIDE:].ravel()], -1)
    parts[drawn] = random.uniform(-_FIRST_SIZE, _FIRST_SIZE, len(drawn))
    for feature in range(FEATURES):
        parts[layout.linear(feature)] = -clutter_of(feature)
    for stage, dealing in _PHASES:
        parts[layout.outputs(stage)] = np.resize([-_FIRST_SIZE, _FIRST_SIZE], UNITS)
        parts[layout.constant(stage, dealing)] = even_at - 0.4 * dealing
    return parts


@compiled
def joined(parts: Floats, kin: Places) -> Floats:
    """The weights."""
    weights = parts[: len(kin)].copy()
    for i in range(len(kin)):
        if kin[i] >= 0:
            weights[i] += parts[np.uint32(kin[i])]
    return weights


@cache
def ties_of(layout: Layout) -> tuple[Places, Places]:
    """The weight behind each number of a `NET`, or -1, and each feature's window."""
    rows = np.full((FEATURES, ROW), -1)
    windows = np.full(FEATURES, UNITS - WINDOW, np.int32)
    for feature in range(FEATURES):
        inputs = list(layout.inputs(feature))
        near = [units.start for units, _ in inputs if units.start >= WIDE]
        windows[feature] = min([*near, UNITS - WINDOW])
        for units, places in inputs:
            at = units.start - (windows[feature] - WIDE if units.start >= WIDE else 0)
            rows[feature, at : at + len(units)] = places
    parts = (
        rows,
        [layout.biases(*phase) for phase in _PHASES],
        [layout.outputs(stage) for stage in range(STAGES)],
        [layout.linear(feature) for feature in range(FEATURES)],
        [layout.constant(*phase) for phase in _PHASES],
    )
    return np.concatenate([np.ravel(part) for part in parts]).astype(np.int32), windows


def numbers_of(record: Arena) -> Floats:
    """The `NET` at the start of a record, as one row."""
    numbers: Floats = record.base.view(np.float32)[: NET.itemsize // 4]
    return numbers


@compiled
def write_out(weights: Floats, ties: Places, numbers: Floats) -> None:
    for i in range(len(ties)):
        numbers[i] = weights[np.uint32(ties[i])] if ties[i] >= 0 else 0


def install(arena: Arena, layout: Layout, weights: Floats) -> None:
    """Makes these the weights that play in `arena`."""
    ties, arena["window"] = ties_of(layout)
    write_out(weights, ties, numbers_of(arena))
