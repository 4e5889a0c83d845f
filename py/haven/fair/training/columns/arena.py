"""The memory that self-play works in: one numpy record, which compiled code treats as a struct."""

from typing import Annotated, Any

import numba
import numpy as np
from numpy.typing import NDArray

from haven.fair.columns.features import FEATURES, MOST
from haven.fair.columns.net_layout import NEAR, STAGES, UNITS, WIDE
from haven.fair.columns.tactics import Tactics

WINDOW = 3 * NEAR  # the near units that one feature feeds
ROW = WIDE + WINDOW

# A table is a row of pile numbers: the columns, any waste with its stock, then each suit at home.
STOCK = 10
HOMES = STOCK + 1
SLOTS = HOMES + 4
LONGEST = 104

PILES = 1 << 16
SPARE = PILES - 1  # a pile that is never made, to write cards in
NODES = 1 << 17
STEPS = 1024  # more than one table has
RING = 1 << 16

POLICIES = ("shown", "draw", "passes", "kings_only", "lifts_any", "takes_back")  # as in `Rules`

# The net with its shared weights written out. `window` is the first near unit of each row.
NET = np.dtype(
    [
        ("rows", "f4", (FEATURES, ROW)),
        ("biases", "f4", (STAGES * 2, UNITS)),
        ("outputs", "f4", (STAGES, UNITS)),
        ("linear", "f4", FEATURES),
        ("constants", "f4", STAGES * 2),
    ]
)
_FIELDS = [
    *NET.descr,
    ("padding", "i1", -NET.itemsize % 64),
    # Each distinct pile, and its share of the net.
    ("sums", "f4", (PILES, UNITS)),
    ("units", "f4", UNITS),  # of the table last valued, whose piles are in `valued`
    ("pile_linear", "f4", PILES),
    ("clutter", "f8", PILES),
    ("pile_key", "u8", PILES),
    ("pile_profile", "u8", PILES),
    ("cards", "i1", (PILES, LONGEST)),
    ("size", "i1", PILES),
    ("mark", "i1", PILES),  # cards face down, drawn from the stock, or home
    ("kind", "i1", PILES),
    ("run", "i1", PILES),
    ("disorder", "i1", PILES),
    ("pile_index", "i4", (2 * PILES, 2)),  # a hash table of era and pile
    ("valued", "i4", SLOTS + 1),
    ("window", "i4", FEATURES),
    ("scratch", "i2", MOST),
    # One search.
    ("seen", "i8", (2 * NODES, 2)),  # a hash table of era and key
    ("tables", "i4", (NODES, SLOTS + 1)),
    ("parent", "i4", NODES),
    ("step", "i4", NODES),  # the one that led to it
    ("length", "i4", NODES),  # how many did
    ("found", "i4", STEPS),
    ("ends", "i4", STOCK),  # each column's last card, or 0
    ("value", "f4", NODES),
    ("cost", "f8", NODES),
    ("below", "i4", (NODES, 2)),  # in the skew heap of its profile, or -1
    ("group", "i4", NODES),  # its place in `profile_key`
    ("due", "f8", 2 * NODES),  # a heap of the profiles' costs, with their tolls
    ("queued", "i4", (2 * NODES, 2)),  # beside each, its node and its profile's count at the time
    ("offers", "i4", NODES),  # twice the node, plus 1 for a deal
    ("scores", "f8", NODES),
    ("odds", "f8", NODES),
    ("profile_key", "u8", NODES),  # a hash table
    ("profiles", "i4", (NODES, 3)),  # its era, how many were expanded, and the next to be
    # The game, and its rules.
    ("stock", "i1", LONGEST),  # the first `left` are unseen, and dealt from the end
    ("face_down", "i1", (STOCK, 12)),
    ("dealt", "i1", 12),
    *[(name, "f8" if kind is float else "i8") for name, kind in Tactics.__annotations__.items()],
    *[(name, "i8") for name in POLICIES],
    *[
        (name, "i8")
        for name in (
            "columns", "spider", "suits", "deck", "stage", "left", "pile_count", "pile_era",
            "node_count", "node_era", "heap_size", "waiting", "found_count", "wanted", "best",
            "offer_count", "won", "open",
        )
    ],
]  # fmt: skip
ARENA = np.dtype(_FIELDS, align=True)


# Each names its type for the compiler. mypy cannot see the fields of a record.
Arena = Annotated[Any, numba.from_dtype(ARENA)]
Net = Annotated[Any, numba.from_dtype(NET)]
Floats = Annotated[NDArray[np.float32], numba.float32[::1]]
Places = Annotated[NDArray[np.int32], numba.int32[::1]]
Features = Annotated[Any, numba.int16[::1]]


def allocate(layout: np.dtype[np.void]) -> Any:
    """One zeroed record, starting on a cache line."""
    space = np.zeros(layout.itemsize + 64, np.uint8)
    start = -space.ctypes.data % 64
    return space[start : start + layout.itemsize].view(layout)[0]
