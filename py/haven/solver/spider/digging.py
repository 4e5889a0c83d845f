"""A quick proof that no card can be turned without a stock, for the player that sees none.

Cut each column into its runs; a face-down card is a run of its own. To turn one, the head of every
run above it must leave the card it lies on: call that a dig. An easier game keeps only how far
each column has been dug, and lets the cards that digging has opened be rearranged at will,
whatever their suits. A dig is allowed if every loose card, the new head too, can then have a
place: an open card one rank higher, or a column that has been dug out. Each suit's worth of open
cards may go home, which gives one king a place.

Real play makes its digs in some order that this allows. So if no order turns a card, nothing does.
"""

from functools import lru_cache

from haven.engine.cards import KING
from haven.solver.spider.layout import DOWN, Layout, run_length

_EFFORT = 400  # tables of the easier game, after which nothing is proved

# Open cards are counted in one integer, with four bits for each face. No face has over 8 copies.
_SUIT_ONES = [sum(1 << 4 * (suit << 4 | rank) for rank in range(1, KING + 1)) for suit in range(4)]

# A run is (rank of its head, the rank that it would take, its cards as counts, its suit's ones).
_Run = tuple[int, int, int, int]


@lru_cache(maxsize=4096)
def _runs(column: bytes) -> tuple[_Run, ...]:
    """A column's runs, from the bottom."""
    if not column:
        return ()
    count = 1 if column[-1] >= DOWN else run_length(column)
    faces = [card % DOWN for card in column[-count:]]
    counts = sum([1 << 4 * face for face in faces])
    run = (faces[0] & 15, (faces[-1] & 15) - 1, counts, _SUIT_ONES[faces[0] >> 4])
    return (*_runs(column[:-count]), run)


def stays_face_down(layout: Layout) -> bool:
    """True only if no card can be turned without a stock. No face-down card's face counts."""
    goals = [sum(card >= DOWN for card in column) for column in layout if column]
    columns = [_runs(column) for column in layout if column]
    gaps = len(layout) - len(columns)
    # Spare places for each rank. Each one that is short takes up a gap.
    places = [0] * (KING + 1)
    cards = 0
    for runs in columns:
        _, takes, counts, ones = runs[-1]
        places[takes] += 1
        cards += counts
        if _holds(cards, ones):
            cards -= ones
            places[KING] += 1

    start = tuple([len(runs) for runs in columns])
    seen = {start}
    stack = [(start, places, gaps, cards)]
    while stack:
        depths, places, gaps, cards = stack[-1]
        if not any(depths) or len(seen) > _EFFORT:
            break
        stack.pop()
        digs = []
        for i, depth in enumerate(depths):
            if depth:
                head = columns[i][depth - 1][0]
                if gaps or places[head] > 0:
                    # A dig that gives back what it takes, or a gap, can never be a mistake.
                    if depth == 1 or columns[i][depth - 2][1] == head:
                        digs = [i]
                        break
                    digs.append(i)
        for i in digs:
            depth = depths[i] - 1
            deeper = (*depths[:i], depth, *depths[i + 1 :])
            if deeper in seen:
                continue
            seen.add(deeper)
            spare, head = places[:], columns[i][depth][0]
            free = gaps - (spare[head] <= 0)
            spare[head] -= 1
            if not depth:
                stack.append((deeper, spare, free + 1, cards))
                continue
            if depth == goals[i]:
                return False
            _, takes, counts, ones = columns[i][depth - 1]
            free += spare[takes] < 0
            spare[takes] += 1
            counts += cards
            if _holds(counts, ones):
                counts -= ones
                free += spare[KING] < 0
                spare[KING] += 1
            stack.append((deeper, spare, free, counts))
    return not stack


def _holds(cards: int, ones: int) -> bool:
    """Whether `cards` counts at least one of each face in `ones`."""
    cards |= cards >> 2
    return (cards | cards >> 1) & ones == ones
