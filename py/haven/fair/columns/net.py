"""The net in plain Python, with all its units side by side in one big integer.

Each unit has a lane of `_LANE` bits, and is scaled by the size of its output weight. So one
addition adds a pile to every unit, a few masks rectify them all, and a remainder sums them.
Whole numbers also make the result the same on every machine.
"""

from collections.abc import Iterable, Sequence

from haven.fair.columns.net_layout import UNITS, Layout
from haven.fair.weights import UNIT

SCALE = 4096  # of log odds

_LANE = 20
_FULL = (1 << _LANE) - 1
_MIDDLE = 1 << _LANE - 1  # added to each lane, so that its top bit says whether it is positive
_TOPS = sum(_MIDDLE << unit * _LANE for unit in range(UNITS))
_HALF_BITS, _QUARTER_BITS = UNITS // 2 * _LANE, UNITS // 4 * _LANE
_HALF, _QUARTER = (1 << _HALF_BITS) - 1, (1 << _QUARTER_BITS) - 1


class Net:
    """The net for one number of deals left. A *share* is some features' units and linear term."""

    def __init__(self, numbers: Sequence[int], layout: Layout, stage: int) -> None:
        self._numbers, self._layout = numbers, layout
        outputs = [numbers[place] for place in layout.outputs(stage)]
        self._sizes = [abs(weight) * SCALE / UNIT**2 for weight in outputs]
        self._negative = sum(_FULL << i * _LANE for i, weight in enumerate(outputs) if weight < 0)
        self._biases = [_TOPS + self._lanes(range(UNITS), layout.biases(stage, d)) for d in (0, 1)]
        self._constants = [numbers[layout.constant(stage, d)] * SCALE // UNIT for d in (0, 1)]
        self._shares: dict[int, tuple[int, int]] = {}

    def share(self, features: Iterable[int]) -> tuple[int, int]:
        shares, units, linear = self._shares, 0, 0
        for feature in features:
            more_units, more_linear = shares.get(feature) or self._work_out(feature)
            units += more_units
            linear += more_linear
        return units, linear

    def value(self, units: int, linear: int, dealing: int) -> int:
        """The log odds of a table with this share, times `SCALE`."""
        units += self._biases[dealing]
        positive = units & _TOPS
        units &= positive - (positive >> _LANE - 1)
        # Modulo `_FULL`, a number is the sum of its lanes, and an inverted lane counts as negative.
        units ^= self._negative
        units = (units >> _HALF_BITS) + (units & _HALF)
        units = (units >> _QUARTER_BITS) + (units & _QUARTER)
        return (units % _FULL + _MIDDLE) % _FULL - _MIDDLE + linear + self._constants[dealing]

    def _work_out(self, feature: int) -> tuple[int, int]:
        units = sum(self._lanes(*span) for span in self._layout.inputs(feature))
        self._shares[feature] = units, self._numbers[self._layout.linear(feature)] * SCALE // UNIT
        return self._shares[feature]

    def _lanes(self, units: range, places: Sequence[int]) -> int:
        numbers, sizes, lanes = self._numbers, self._sizes, 0
        for unit, place in zip(reversed(units), reversed(places)):
            lanes = (lanes << _LANE) + round(numbers[place] * sizes[unit])
        return lanes << units.start * _LANE
