"""Whether each face-up card of a column can be read, at once or after one touch."""

from functools import cache
from itertools import accumulate, islice, pairwise

from haven.engine.deal import deal
from haven.engine.moves import play, shape_of
from haven.engine.rules import find_rules
from haven.table.columns import column_places
from haven.table.measures import overlap
from haven.table.scene import pile_at
from tests.support.saves import pool_lines


@cache
def columns_on_winning_lines(game, deals):
    """A position and a pile for each column that a move of the first stored lines changes."""
    found = []
    for number, line in islice(pool_lines(game), deals):
        start = deal(find_rules(game), number)
        for before, after in pairwise(accumulate(line, play, initial=start)):
            changed = [i for i, cards in enumerate(after.columns) if cards != before.columns[i]]
            found += [(after, f"t{i}") for i in changed]
    return found


@cache
def covers(rules, pile):
    """The piles whose cards may lie on this one's: in a shape, those that are played before it."""
    if not (rules.shape and pile[0] == "t"):
        return set()
    nearest = {f"t{i}" for i in shape_of(rules).covers[int(pile[1:])]}
    return nearest.union(*[covers(rules, each) for each in nearest])


def check_column(position, pile, layout):
    """Asserts it. True if the column has a fold."""
    spots, folded = column_places(position, pile, layout)
    face_up = range(position.face_down(pile), len(spots))
    assert all(y + layout.height <= layout.floor + 1 for _, y in spots)
    assert all(_shows_rank(spots, i, layout) for i in face_up if i not in folded)
    for other in covers(position.rules, pile) if face_up else ():
        assert not position.pile(other) or _shows_rank([*spots, layout.slots[other]], 0, layout)
    if not folded:
        return False
    for i in folded:
        x, y = spots[i]
        assert pile_at(position, layout, x + layout.width / 2, y + layout.strip / 2)[1] in folded
    layout.opened = pile
    spots, folded = column_places(position, pile, layout)
    layout.opened = ""
    whole = layout.width * layout.height
    assert not folded
    for i in face_up:
        assert _shows_rank(spots, i, layout)
        assert overlap((*spots[i], layout.width, layout.height), layout.room) > 0.95 * whole
    return True


def _shows_rank(spots, index, layout):
    strip = (*spots[index], layout.width, layout.strip - 0.5)
    return not any(
        overlap(strip, (*spot, layout.width, layout.height)) for spot in spots[index + 1 :]
    )
