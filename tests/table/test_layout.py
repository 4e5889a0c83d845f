import itertools

import pytest

from haven.engine.deal import deal, full_deck
from haven.engine.moves import loose_cards
from haven.engine.position import Position, pile_names
from haven.engine.rules import VARIANTS, find_rules
from haven.table.columns import column_places
from haven.table.focus import across_rows, sideways, stops
from haven.table.layout import lay_table
from haven.table.measures import overlap, room_for_panels
from haven.table.scene import pile_at, places
from tests.support.legible import check_column, columns_on_winning_lines, covers
from tests.support.positions import after, sketch

# What the bars leave of common screens.
TABLES = [(360, 460), (390, 660), (708, 358), (504, 328), (820, 1040), (1440, 802), (2560, 1310)]
every_table = pytest.mark.parametrize(
    ("rules", "size"), list(itertools.product(VARIANTS, TABLES)), ids=str
)
GROWING = [rules for rules in VARIANTS if max(rules.columns) > 1]


def with_column(rules, length, down):
    start = deal(rules, 1)
    columns = (tuple(full_deck(rules)[:length]), *start.columns[1:])
    hidden = (down, *start.hidden[1:])
    return Position(rules, columns, hidden, start.cells, start.stock, (), start.foundations)


@every_table
@pytest.mark.parametrize("on_right", [False, True])
def test_every_pile_is_on_the_table_and_clear_of_the_others(rules, size, on_right):
    layout = lay_table(rules, *size, stock_on_right=on_right, for_thumb=size[0] < size[1])
    boxes = {pile: layout.box(pile) for pile in pile_names(rules)}
    for x, y, width, height in boxes.values():
        assert 0 <= x <= size[0] - width
        assert 0 <= y <= size[1] - height
    for a, b in itertools.combinations(boxes, 2):
        assert overlap(boxes[a], boxes[b]) == 0 or a[0] == b[0] == "f" or b in covers(rules, a)
    assert boxes["t1"][0] < boxes["t2"][0]
    assert layout.width >= 31


@pytest.mark.parametrize(("rules", "size"), list(itertools.product(GROWING, TABLES)), ids=str)
@pytest.mark.parametrize("covered", [0, 150])
def test_fault_a_tall_column_runs_off_the_screen(rules, size, covered):
    layout = lay_table(rules, *size, covered=covered)
    longest = 44 if rules.cards > 52 or rules.lifts_any else 24
    tops = [y for _, y in places(with_column(rules, longest, 5), "t0", layout)]
    assert tops == sorted(tops)
    assert tops[-1] + layout.height <= size[1] - covered
    assert layout.width == lay_table(rules, *size).width


def test_face_down_cards_tighten_first():
    rules = find_rules("spider4")
    layout = lay_table(rules, 1440, 802)

    def steps(length):
        tops = [y for _, y in places(with_column(rules, length, 5), "t0", layout)]
        return tops[5] - tops[0], tops[-1] - tops[-2]

    loose = steps(7)
    tight = next(found for length in range(8, 40) if (found := steps(length)) != loose)
    assert tight[0] < loose[0]
    assert tight[1] == loose[1]


@pytest.mark.parametrize(("game", "fanned"), [("klondike1", 1), ("klondike3", 3)])
def test_the_waste_fans_what_a_draw_turns(game, fanned):
    start = after(deal(find_rules(game), 1), "deal deal deal deal")
    spots = places(start, "w", lay_table(start.rules, 1440, 802))
    assert len(set(spots)) == len(set(spots[-fanned:])) == fanned


@every_table
def test_a_point_on_a_card_finds_that_card(rules, size):
    start, layout = deal(rules, 1), lay_table(rules, *size)
    for pile in ("t0", "t6"):
        for index, (x, y) in enumerate(places(start, pile, layout)):
            assert pile_at(start, layout, x + layout.width / 2, y + 1) == (pile, index)


def test_fault_an_empty_column_takes_a_tap_only_at_its_top():
    start = sketch("freecell", "KD")
    layout = lay_table(start.rules, 1440, 802)
    assert pile_at(start, layout, layout.slots["t3"][0] + 9, layout.floor - 1) == ("t3", -1)
    assert pile_at(start, layout, 1, 400) is None


@every_table
def test_the_arrow_keys_reach_every_pile(rules, size):
    start, layout, pile, reached = deal(rules, 1), lay_table(rules, *size), "t0", set()
    order = stops(start, layout)
    for _ in pile_names(rules):
        pile = sideways(order, pile, 1)
        reached.add(pile)
    others = {pile for pile in pile_names(rules) if pile[0] != "t" and not layout.is_spare(pile)}
    assert reached == others | {pile for pile, _ in loose_cards(start)}
    assert across_rows(layout, order, order[-1])[0] != "t"
    assert across_rows(layout, order, order[0])[0] == "t"


@pytest.mark.parametrize("rules", [each for each in VARIANTS if each.has_stock], ids=str)
@pytest.mark.parametrize("on_right", [False, True])
def test_a_thumb_finds_the_stock_in_its_own_corner(rules, on_right):
    layout = lay_table(rules, 390, 660, stock_on_right=on_right, for_thumb=True)
    x, y = layout.slots["s"]
    width, height = layout.size("s")
    assert (y + height > 650, x + width > 380 if on_right else x < 10) == (True, True)


@every_table
def test_large_ranks_are_larger_on_every_table(rules, size):
    for_thumb = size[0] < size[1]
    large = lay_table(rules, *size, large_ranks=True, for_thumb=for_thumb)
    assert large.strip >= 1.3 * lay_table(rules, *size, for_thumb=for_thumb).strip


@pytest.mark.parametrize("rules", VARIANTS, ids=str)
@pytest.mark.parametrize("size", [(320, 300), (320, 420), (504, 240), (708, 358)], ids=str)
def test_large_ranks_can_be_read_on_the_smallest_tables(rules, size):
    layout = lay_table(rules, *size, large_ranks=True, for_thumb=size[0] < size[1])
    for position, pile in columns_on_winning_lines(rules.id, 3):
        check_column(position, pile, layout)


def test_the_middle_of_a_run_folds_first_but_never_over_a_hinted_card():
    start = sketch("spider1", "#2S 5S KS QS JS TS 9S 8S 7S 6S 5S 4S 3S 2S 9S")
    layout = lay_table(start.rules, 708, 240)
    folded = column_places(start, "t0", layout)[1]
    assert {7, 8} <= folded <= set(range(3, 13))
    layout.kept = {"t0": 7}
    assert 7 not in column_places(start, "t0", layout)[1]


@pytest.mark.parametrize(
    ("window", "rooms"),
    [
        ((1440, 900), ["", ""]),
        ((390, 844), ["", "tight least"]),
        ((844, 390), ["", "tight least"]),
        ((375, 667), ["tight", "tight least"]),
        ((667, 375), ["tight", "tight least"]),
        ((568, 320), ["tight least", "tight least"]),
    ],
)
def test_larger_text_leaves_panels_less_room(window, rooms):
    assert [room_for_panels(*window, rem) for rem in (16, 23.2)] == rooms
