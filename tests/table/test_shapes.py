"""The table of Pyramid and TriPeaks."""

import itertools

import pytest

from haven.engine.deal import deal
from haven.engine.move import PLACES
from haven.engine.position import pile_names
from haven.engine.rules import VARIANTS, find_rules
from haven.table.focus import sideways, stops
from haven.table.gestures import drop_pile
from haven.table.layout import lay_table
from haven.table.measures import overlap
from haven.table.scene import pile_at, piles_in_sight
from haven.table.shapes import vacated
from tests.support.legible import check_column
from tests.support.positions import after, shaped

SHAPES = [rules for rules in VARIANTS if rules.shape]
PYRAMID = find_rules("pyramid")
# What the bars leave of 320 × 568, 390 × 844, 568 × 320, 844 × 390, a tablet and a laptop.
TABLES = [(320, 372), (390, 660), (432, 288), (708, 358), (820, 1040), (1440, 802)]
PHONE = lay_table(PYRAMID, 390, 660, stock_on_right=True, for_thumb=True)


def middle(box):
    return box[0] + box[2] / 2, box[1] + box[3] / 2


@pytest.mark.parametrize(("rules", "size"), list(itertools.product(SHAPES, TABLES)), ids=str)
def test_every_rank_shows_and_nothing_lies_under_a_message_or_the_stock(rules, size):
    start, upright = deal(rules, 1), size[0] < size[1]
    for on_right, large, covered in itertools.product((False, True), (False, True), (0, 110)):
        layout = lay_table(
            rules, *size, covered=covered,
            stock_on_right=on_right, large_ranks=large, for_thumb=upright,
        )  # fmt: skip
        hand = [layout.box(pile) for pile in pile_names(rules) if pile[0] != "t"]
        hand += [layout.turn] if layout.turn else []
        places = [layout.box(pile) for pile in PLACES]
        message = (0, size[1] - layout.hand_row - covered, size[0], covered)
        for i, box in enumerate(hand + places):
            assert overlap(box, (0, 0, *size)) == pytest.approx(box[2] * box[3])
            assert not any(overlap(box, other) for other in [*hand[:i], message])
        for pile in PLACES:
            check_column(start, pile, layout)
        assert min((layout.turn or (0, 0, 44, 44))[2:]) >= (36 if covered else 44)


@pytest.mark.parametrize("rules", SHAPES, ids=str)
@pytest.mark.parametrize("size", [(320, 372), (390, 660)], ids=str)
def test_the_bottom_row_takes_a_phones_whole_width(rules, size):
    layout = lay_table(rules, *size, for_thumb=True)
    bottom = [pile for pile in PLACES if layout.slots[pile][1] == layout.slots["t27"][1]]
    assert len(bottom) * layout.width > 0.91 * size[0]


@pytest.mark.parametrize("rules", SHAPES, ids=str)
def test_a_message_that_fills_the_table_does_not_shrink_the_cards_to_nothing(rules):
    layout = lay_table(rules, 320, 372, covered=340, for_thumb=True)
    assert layout.width >= 26
    assert layout.slots["t0"][1] < layout.slots["t27"][1]


def test_a_point_finds_the_card_that_shows_there():
    start = shaped("pyramid", "0:2C 1:3C 2:4C 3:5C 4:6C 5:7C")
    x, y = middle(PHONE.box("t1"))
    assert pile_at(start, PHONE, x, PHONE.slots["t1"][1] + 9) == ("t1", 0)
    assert pile_at(start, PHONE, x - 12, y + 20) == ("t3", 0)
    assert pile_at(shaped("pyramid", "0:2C 1:3C"), PHONE, x - 12, y + 20) == ("t1", 0)
    assert pile_at(start, PHONE, *middle(PHONE.box("t24"))) is None


def test_a_near_miss_goes_to_the_free_card():
    start, (x, y) = deal(PYRAMID, 1), PHONE.slots["t24"]
    assert pile_at(start, PHONE, x + 9, y - 5) == ("t24", 0)
    assert pile_at(start, PHONE, x + 9, y - 15) == ("t17", 0)
    assert pile_at(start, PHONE, x + 9, y + PHONE.height + 12) == ("t24", 0)


def test_pyramids_stock_is_a_card_and_its_button_is_none():
    start = deal(PYRAMID, 1)
    assert pile_at(start, PHONE, *middle(PHONE.box("s"))) == ("s", 23)
    assert pile_at(start, PHONE, *middle(PHONE.turn)) == ("s", -1)


def test_a_card_dropped_where_another_once_lay_goes_back():
    piles = piles_in_sight(shaped("pyramid", "0:2C 1:5C 2:8C"), PHONE)
    assert drop_pile(PHONE, piles, PHONE.slots["t24"], "t1", ["t2"]) is None
    assert drop_pile(PHONE, piles, PHONE.slots["t5"], "t1", ["t2"]) == "t2"


def test_the_arrow_keys_take_the_free_cards_from_left_to_right_whatever_their_rows():
    order = stops(shaped("pyramid", "0:2C 1:3C 2:4C 5:7C"), PHONE)
    assert order == ["f0", "w", "s", "t1", "t5"]
    assert sideways(order, "t5", 1) == "f0"


def test_only_an_untapped_mate_leaves_a_place_that_ignores_the_next_tap():
    start = shaped("pyramid", "0:KC 1:5C", stock="8H")
    end = after(start, "t1+s>f t0>f")
    x, y, width, height = PHONE.box("s")
    assert vacated(start, end, PHONE, ["t1"], (0, 50)) == [(x, y + 50, width, height)]
    assert vacated(start, end, PHONE, ["t1", "s"], (0, 50)) == []
