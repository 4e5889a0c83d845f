"""The file of a game's fitted numbers: 16 bits each, deflated."""

import struct
import zlib
from collections.abc import Sequence
from pathlib import Path

from haven.solver.fair.weights import UNIT, WeightsError


def pack(numbers: Sequence[float]) -> bytes:
    whole = [round(number * UNIT) for number in numbers]
    return zlib.compress(struct.pack(f"<{len(whole)}h", *whole), 9)


def read(path: Path, count: int) -> tuple[int, ...]:
    """In parts of `UNIT`. Raises `WeightsError` unless the file holds `count` of them."""
    try:
        return struct.unpack(f"<{count}h", zlib.decompress(path.read_bytes()))
    except (zlib.error, struct.error) as error:
        raise WeightsError(f"{path} does not hold weights for this version's net") from error
