"""A hint's note hides no card and no arrow, and the celebration covers the table."""

import itertools
from functools import partial

import pytest

from haven.engine.cards import suit_of
from haven.engine.deal import deal
from haven.engine.moves import DEAL, play, source_pile
from haven.engine.rules import find_rules
from haven.table.celebration import poses
from haven.table.hints import arrow_boxes, arrow_ends
from haven.table.layout import lay_table
from haven.table.measures import overlap
from haven.table.note import place_note
from haven.table.scene import places
from tests.support.saves import pool_lines

GAMES = ["easthaven", "klondike3", "spider2", "seahaven", "yukon", "pyramid", "tripeaks"]
DESKTOP, SMALLEST = (1440, 802), (320, 372)


def hints_of_a_win(game):
    rules, (number, line) = find_rules(game), next(pool_lines(game))
    positions = itertools.accumulate(line, play, initial=deal(rules, number))
    for position, move in list(zip(positions, line))[::3]:
        pile, target = source_pile(move.source), move.mate or move.target
        if target == "f":
            target = "f0" if rules.shape else f"f{suit_of(position.pile(pile)[-1])}"
        yield position, ("s", 1, "") if move == DEAL else (pile, move.count, target)


def note_size(table, most):
    """Of a sentence of usual length."""
    width = min(most * 16, 290, table[0] - 8)
    return width, 24 + 19 * -(-280 // (width - 24))


def lay(position, route, size, room):
    layout = lay_table(position.rules, *size, covered=room, for_thumb=size[0] < size[1])
    layout.kept = {route[0]: len(position.pile(route[0])) - route[1]}
    return layout


@pytest.mark.parametrize("game", GAMES)
@pytest.mark.parametrize("size", [DESKTOP, (390, 660), (708, 358), SMALLEST], ids=str)
def test_the_note_covers_no_face_up_card_and_no_arrow(game, size):
    for position, route in hints_of_a_win(game):
        laid = partial(lay, position, route, size)
        note = place_note(position, route, laid, partial(note_size, size))
        layout, box = laid(note.room), note.corner + note_size(size, note.most_width)
        faces = [
            spot + layout.size(pile)
            for pile in layout.slots
            for spot in places(position, pile, layout)[position.face_down(pile) :]
        ]
        arrow = arrow_boxes(arrow_ends(position, layout, route), layout)
        in_sight = faces + (arrow[:1] if size == SMALLEST else arrow)
        assert not any(overlap(box, each) for each in in_sight)
        assert overlap(box, (0, 0, *size)) == box[2] * box[3]
        assert not (note.room and size == DESKTOP)


def test_the_note_lies_just_under_the_hinted_cards_where_the_felt_is_free():
    position, route = deal(find_rules("easthaven"), 12), ("t5", 1, "f2")
    laid = partial(lay, position, route, DESKTOP)
    (x, y), layout = place_note(position, route, laid, lambda _: (290, 60)).corner, laid(0)
    left, top = places(position, "t5", layout)[-1]
    assert (x < left + layout.width and left < x + 290, y) == (True, top + layout.height + 4)


def test_a_long_note_lies_across_the_arrow_and_does_not_crush_the_columns_to_avoid_it():
    position, route = deal(find_rules("freecell"), 1), ("t0", 1, "c0")

    def size(most):
        return (312, 120) if most > 15 else (170, 220)

    note = place_note(position, route, partial(lay, position, route, SMALLEST), size)
    assert (size(note.most_width), note.room <= 124) == ((312, 120), True)


def test_a_win_is_celebrated_in_every_part_of_the_table():
    layout = lay_table(find_rules("freecell"), 390, 660, for_thumb=True)
    across, down = 390 - layout.width, 660 - layout.height
    thrown, resting = zip(*poses(52, layout))
    assert all(0 <= x <= across and 0 <= y <= down for x, y, _ in thrown + resting)
    assert len({(x * 3 // across, y * 3 // down) for x, y, _ in thrown}) == 9
