"""A variant's trained net, and its file."""

import json
import math
import struct
import zlib
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Self

from haven.solver.fair.layout import WEIGHTS

FOLDER = Path(__file__).with_name("nets")
UNIT = 1024  # a weight is stored as a whole number of 1/1024ths
FAR = 2.0  # the log odds, on either side of even, at which a calibration bends again

_NUMBERS = struct.Struct(f"<{WEIGHTS}h")


class WeightsError(ValueError):
    """A file that does not hold a net of this shape."""


@dataclass(frozen=True)
class Calibration:
    """Corrects the net's log odds: a shift, a slope for each side of even, and more beyond `FAR`.

    The net learns how a quick search fares, and the player searches further.
    """

    shift: float = 0
    below: float = 1
    above: float = 1
    far_below: float = 0
    far_above: float = 0

    def chance(self, odds: float) -> float:
        corrected = self.shift + odds * (self.below if odds < 0 else self.above)
        corrected += self.far_below * min(odds + FAR, 0) + self.far_above * max(odds - FAR, 0)
        return (1 + math.tanh(corrected / 2)) / 2


@dataclass(frozen=True)
class Weights:
    """`calibration` holds for a player that makes `expansions` a decision."""

    numbers: Sequence[int]
    expansions: int
    calibration: Calibration

    def to_bytes(self) -> bytes:
        """Deflated: a line of JSON, then 16-bit numbers in the order of `layout`."""
        head = json.dumps({"expansions": self.expansions, "calibration": vars(self.calibration)})
        return zlib.compress(head.encode() + b"\n" + _NUMBERS.pack(*self.numbers), 9)

    @classmethod
    def read(cls, path: Path) -> Self:
        try:
            line, _, numbers = zlib.decompress(path.read_bytes()).partition(b"\n")
            head = json.loads(line)
            calibration = Calibration(**head["calibration"])
            return cls(_NUMBERS.unpack(numbers), head["expansions"], calibration)
        except (zlib.error, struct.error, ValueError, LookupError, TypeError) as error:
            raise WeightsError(f"{path} does not hold weights for this version's net") from error


def shipped(game: str) -> Path:
    return FOLDER / f"{game}.net"
