"""A variant's trained weights, and their file."""

import json
import math
import struct
import zlib
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Self

from haven.engine.rules import Rules, find_rules
from haven.fair.ports import UnsupportedRulesError

FOLDER = Path(__file__).with_name("nets")
UNIT = 1024  # a weight is stored as a whole number of 1/1024ths
FAR = 2.0  # the log odds, on either side of even, at which a calibration bends again


class WeightsError(ValueError):
    """A file that does not hold the weights that were expected."""


@dataclass(frozen=True)
class Calibration:
    """Corrects the net's log odds: a shift, a slope for each side of even, and more beyond `FAR`.

    The net learns how a quick search fares, and the player searches further. That gains more, the
    more of the game is to come, so `early_shift` and `early_slope` grow with the cards unseen.
    """

    shift: float = 0
    below: float = 1
    above: float = 1
    far_below: float = 0
    far_above: float = 0
    early_shift: float = 0
    early_slope: float = 0

    def chance(self, odds: float, unseen: float) -> float:
        """`unseen` is a share of all the cards."""
        corrected = self.shift + odds * (self.below if odds < 0 else self.above)
        corrected += self.far_below * min(odds + FAR, 0) + self.far_above * max(odds - FAR, 0)
        corrected += unseen * (self.early_shift + self.early_slope * odds)
        return (1 + math.tanh(corrected / 2)) / 2


NO_CORRECTION = Calibration()


@dataclass(frozen=True)
class Weights:
    """`numbers` are in parts of `UNIT`, in the order that their net gives them.

    `calibration` holds for a player that makes `expansions` a decision. One that lists every offer
    has neither.
    """

    numbers: Sequence[int]
    expansions: int = 0
    calibration: Calibration = NO_CORRECTION

    def to_bytes(self) -> bytes:
        """Deflated: a line of JSON, then the numbers, 16 bits each."""
        head = json.dumps({"expansions": self.expansions, "calibration": vars(self.calibration)})
        numbers = struct.pack(f"<{len(self.numbers)}h", *self.numbers)
        return zlib.compress(head.encode() + b"\n" + numbers, 9)

    @classmethod
    def read(cls, path: Path, count: int) -> Self:
        """Raises `WeightsError` unless the file holds `count` numbers."""
        try:
            line, _, numbers = zlib.decompress(path.read_bytes()).partition(b"\n")
            head = json.loads(line)
            calibration = Calibration(**head["calibration"])
            return cls(struct.unpack(f"<{count}h", numbers), head["expansions"], calibration)
        except (zlib.error, struct.error, ValueError, LookupError, TypeError) as error:
            raise WeightsError(f"{path} does not hold weights for this version's net") from error


def shipped(game: str) -> Path:
    return FOLDER / f"{game}.net"


def read_shipped(rules: Rules, count: int) -> Weights:
    """Raises `UnsupportedRulesError` for rules that nothing was trained for."""
    if not shipped(rules.id).is_file() or rules is not find_rules(rules.id):
        raise UnsupportedRulesError(f"The fair player has no weights for {rules.title}")
    return Weights.read(shipped(rules.id), count)
