"""Fits the chance that the player states to how often it then wins."""

from dataclasses import astuple

import numpy as np
from numpy.typing import NDArray

from haven.fair.training.columns.arena import Arena
from haven.fair.training.columns.dealer import lay_out, shuffle
from haven.fair.training.columns.player import DECISIONS, play
from haven.fair.weights import FAR, Calibration

_NEWTON_STEPS = 25
_LEAST_SLOPE = 0.1  # so that better odds are always a better chance
_PRIOR = 20.0  # draws the fit toward no correction, so that a few games cannot make it wild

_Column = NDArray[np.float64]


def calibrate(arena: Arena, expansions: int, games: int) -> tuple[Calibration, float]:
    """Plays fresh games. Also returns the share of them that was won."""
    decisions, played, wins = np.zeros((3, DECISIONS), np.float32), [], 0
    for _ in range(games):
        shuffle(arena)
        lay_out(arena)
        turns = play(arena, expansions, decisions[0], decisions[1])
        decisions[2] = arena["won"]
        played.append(decisions[:, :turns].astype(float))
        wins += arena["won"]
    return fit(*np.concatenate(played, axis=1)), float(wins / games)


def fit(odds: _Column, unseen: _Column, won: _Column) -> Calibration:
    """Logistic regression, by Newton's method."""
    bends = [
        side for at in (0, FAR) for side in (np.minimum(odds + at, 0), np.maximum(odds - at, 0))
    ]
    inputs = np.stack([np.ones_like(odds), *bends, unseen, unseen * odds], axis=1)
    fitted = neutral = np.array(astuple(Calibration()), float)
    for _ in range(_NEWTON_STEPS):
        chance = (1 + np.tanh(inputs @ fitted / 2)) / 2
        slope = inputs.T @ (won - chance) - _PRIOR * (fitted - neutral)
        curve = inputs.T * (chance * (1 - chance)) @ inputs + _PRIOR * np.eye(len(neutral))
        fitted = fitted + np.linalg.solve(curve, slope).clip(-0.5, 0.5)
    fitted[1:3] = np.maximum(fitted[1:3], _LEAST_SLOPE)
    fitted[3:5] = np.maximum(fitted[3:5], _LEAST_SLOPE - fitted[1:3])
    fitted[-1] = max(fitted[-1], _LEAST_SLOPE - min(*fitted[1:3], *(fitted[1:3] + fitted[3:5])))
    return Calibration(*fitted.round(3).tolist())
