"""Fitting a column into its height, with every face-up card readable or in a fold.

Face-down cards tighten first, then face-up ones as far as their ranks allow. After that, cards
fold: they lie on one spot, which takes the room of one card and opens at a touch.
"""

from haven.engine.moves import builds_on
from haven.engine.position import Position
from haven.table.measures import Layout, Point

_LEAST_DOWN_STEP = 3


def column_places(position: Position, pile: str, layout: Layout) -> tuple[list[Point], set[int]]:
    """The top left corner of each card, and the indices of the folded ones."""
    cards, (x, y) = position.pile(pile), layout.slots[pile]
    if not cards:
        return [], set()
    down = min(position.face_down(pile), len(cards) - 1)  # In a lesson the last card may be too.
    up = len(cards) - 1 - down
    room, strip = max(0, layout.floor - y - layout.height), int(layout.strip + 0.5)
    down_step = layout.down_step
    if down and down * down_step + up * layout.up_step > room:
        least = min(_LEAST_DOWN_STEP, room / len(cards))
        down_step = max(least, (room - up * layout.up_step) / down)
    down_step = int(down_step) if down_step >= _LEAST_DOWN_STEP else down_step
    places: list[Point] = [(x, y + int(i * down_step)) for i in range(down + 1)]
    room -= down * down_step
    folded: set[int] = set()
    if up > room // strip:
        if layout.opened == pile:
            return places[:down] + _spread(up + 1, x, layout), folded
        folded = _fold(position, pile, layout, down, max(1, int(room // strip)))
    steps = [not (i in folded and i + 1 in folded) for i in range(down, down + up)]
    step, y = int(min(layout.up_step, room / max(1, sum(steps)))), places[-1][1]
    for takes_room in steps:
        y += step * takes_room
        places.append((x, y))
    return places, folded


def _fold(position: Position, pile: str, layout: Layout, first: int, capacity: int) -> set[int]:
    """As few cards as will do: the middles of the longest runs, and then the deepest cards."""
    cards, build = position.pile(pile), position.rules.run_build
    last = len(cards) - 1
    kept = layout.kept.get(pile, -1)
    middles: list[list[int]] = []
    for i in range(first + 1, last):
        if builds_on(build, cards[i], cards[i - 1]) and builds_on(build, cards[i + 1], cards[i]):
            if not middles or middles[-1][-1] != i - 1:
                middles.append([])
            middles[-1].append(i)
    folded: set[int] = set()
    excess = last - first - capacity
    for _, middle in sorted([(-len(middle), middle) for middle in middles]):
        size = min(len(middle), excess + 1)
        if size > 1:
            start = (len(middle) - size) // 2
            folded.update(middle[start : start + size])
            excess -= size - 1
    if kept in folded:
        folded.remove(kept)
        excess += (kept - 1 in folded) + (kept + 1 in folded)
    for i in range(first, last):
        if excess > 0 and i != kept and i not in folded:
            folded.add(i)
            excess -= (i - 1 in folded) + (i + 1 in folded)
    return {i for i in folded if i - 1 in folded or i + 1 in folded}


def _spread(count: int, x: float, layout: Layout) -> list[Point]:
    """An opened column runs on in further lanes, over its neighbours."""
    left, top, width, height = layout.room
    most_lanes = max(1, int((width - layout.width) / layout.pitch) + 1)
    room = max(0, height - layout.height)
    lanes = min(most_lanes, -(-count // (int(room / layout.up_step) + 1)))
    each = -(-count // lanes)
    step = int(min(layout.up_step, room / max(1, each - 1)))
    across = (lanes - 1) * layout.pitch
    x = max(left, min(x - across / 2, left + width - layout.width - across))
    y = max(top, min(layout.slots["t0"][1], top + room - (each - 1) * step))
    return [(int(x + i // each * layout.pitch), int(y + i % each * step)) for i in range(count)]
