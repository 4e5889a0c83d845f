"""Gradient descent on the weights, by Adam, from the samples of self-play."""

from dataclasses import dataclass
from typing import Self

import numpy as np

from haven.fair.columns.net_layout import UNITS, WIDE, Layout
from haven.fair.training.columns.arena import (
    NET,
    RING,
    WINDOW,
    Floats,
    Net,
    Places,
    allocate,
)
from haven.fair.training.columns.piles import add_row
from haven.fair.training.columns.selfplay import Ring
from haven.fair.training.columns.ties import joined, kin_of, numbers_of, ties_of, write_out
from haven.fair.training.compiler import compiled

BATCH = 512
_MOMENTUM, _SPREAD_MEMORY, _STEADYING = np.float32(0.9), np.float32(0.998), np.float32(0.01)
_TINY = np.float32(1e-20)  # Denormal numbers are slow.
_AVERAGING = 0.001  # the least share of each step in the weights that play
_CONTRAST = 8  # the weight of an error in the gap between a rival and the offer that was played
_DECAY = np.float32(0.01)  # times the rate


@dataclass
class Progress:
    """All that a run must keep in order to go on. `average` is the net that plays.

    Each array has a number for each weight's own part, then one for each part that kin share.
    """

    weights: Floats
    average: Floats
    momentum: Floats
    spread: Floats
    steps: int = 0

    @classmethod
    def starting_at(cls, parts: Floats) -> Self:
        return cls(parts.copy(), parts.copy(), np.zeros_like(parts), np.zeros_like(parts))


class Learner:
    def __init__(self, progress: Progress, layout: Layout) -> None:
        self._progress, self._kin = progress, kin_of(layout)
        self._ties, self._windows = ties_of(layout)
        self._net, self._slope = allocate(NET), allocate(NET)
        self._gradient = np.zeros_like(progress.weights)

    def step(self, ring: Ring, rate: float) -> None:
        """Learns from `BATCH` samples, drawn at random."""
        p = self._progress
        p.steps += 1
        write_out(joined(p.weights, self._kin), self._ties, numbers_of(self._net))
        _backpropagate(self._net, self._slope, self._windows, ring)
        _gather(numbers_of(self._slope), self._ties, self._kin, self._gradient)
        averaging = max(_AVERAGING, 5 / (p.steps + 10))
        _adam(p.weights, p.average, p.momentum, p.spread, self._gradient, rate, averaging)


@compiled
def _gather(slope: Floats, ties: Places, kin: Places, gradient: Floats) -> None:
    gradient[:] = 0
    for i in range(len(ties)):
        if slope[i] and ties[i] >= 0:
            gradient[np.uint32(ties[i])] += slope[i]
    for i in range(len(kin)):
        if kin[i] >= 0:
            gradient[np.uint32(kin[i])] += gradient[i]
    slope[:] = 0


@compiled
def _error(net: Net, windows: Places, ring: Ring, at: int, units: Floats) -> float:
    """A sample's target less the net's chance. Leaves the rectified units in `units`."""
    phase = ring.phase[at]
    outputs, biases = net.outputs[phase >> 1], net.biases[phase]
    for unit in range(UNITS):
        units[unit] = biases[unit]
    total = net.constants[phase]
    for feature in ring.features[at, : ring.count[at]]:
        add_row(units, net.rows[feature], windows[feature])
        total += net.linear[feature]
    for unit in range(UNITS):
        units[unit] = max(units[unit], np.float32(0))
        total += units[unit] * outputs[unit]
    return float(ring.target[at] - 1 / (1 + np.exp(-total)))


@compiled
def _blame(
    net: Net, slope: Net, windows: Places, ring: Ring, at: int, units: Floats, error: float
) -> None:
    """Adds a sample's part to `slope`, given its `units`, which are overwritten."""
    phase, share = ring.phase[at], np.float32(error)
    outputs = net.outputs[phase >> 1]
    slope.constants[phase] += share
    output_slope, bias_slope = slope.outputs[phase >> 1], slope.biases[phase]
    for unit in range(UNITS):
        output_slope[unit] += share * units[unit]
        units[unit] = share * outputs[unit] if units[unit] > 0 else np.float32(0)
        bias_slope[unit] += units[unit]
    for feature in ring.features[at, : ring.count[at]]:
        slope.linear[feature] += share
        row, near = slope.rows[feature], units[windows[feature] :]
        for unit in range(WIDE):
            row[unit] += units[unit]
        tail = row[WIDE:]
        for unit in range(min(WINDOW, len(near))):
            tail[unit] += near[unit]


@compiled
def _backpropagate(net: Net, slope: Net, windows: Places, ring: Ring) -> None:
    """Adds to `slope` how the log likelihood of a batch rises with each number of the net."""
    units, others = np.empty(UNITS, np.float32), np.empty(UNITS, np.float32)
    for _ in range(BATCH):
        at = np.random.randint(min(ring.stored, RING))
        error = _error(net, windows, ring, at, units)
        if ring.rival[at]:
            chosen = (at + 1) % RING
            gap = _CONTRAST * (error - _error(net, windows, ring, chosen, others))
            _blame(net, slope, windows, ring, chosen, others, -gap)
            error += gap
        _blame(net, slope, windows, ring, at, units, error)


@compiled
def _adam(
    weights: Floats,
    average: Floats,
    momentum: Floats,
    spread: Floats,
    gradient: Floats,
    rate: float,
    averaging: float,
) -> None:
    pace, share = np.float32(rate), np.float32(averaging)
    for i in range(len(weights)):
        slope = gradient[i]
        mean = slope + _MOMENTUM * (momentum[i] - slope)
        momentum[i] = mean if abs(mean) > _TINY else 0
        square = spread[i] = max(
            slope * slope + _SPREAD_MEMORY * (spread[i] - slope * slope), _TINY
        )
        weights[i] += pace * (mean / (np.sqrt(square) + _STEADYING) - _DECAY * weights[i])
        average[i] += share * (weights[i] - average[i])
