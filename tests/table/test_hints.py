"""A hint's reason lies on the table beside its arrow, and the celebration covers the table."""

import itertools

import pytest

from haven.engine.deal import deal
from haven.engine.moves import DEAL, play, source_pile
from haven.engine.rules import find_rules
from haven.table.celebration import poses
from haven.table.hints import arrow_ends, note_place
from haven.table.layout import lay_table
from tests.support.saves import pool_lines

NOTE = (220, 64)


@pytest.mark.parametrize("game", ["klondike3", "spider2", "seahaven", "pyramid", "tripeaks"])
@pytest.mark.parametrize("size", [(390, 660), (1440, 802)], ids=str)
def test_the_reason_is_near_the_arrow_and_covers_neither_end(game, size):
    rules, (number, line) = find_rules(game), next(pool_lines(game))
    layout = lay_table(rules, *size, for_thumb=size[0] < size[1])
    for position, move in zip(itertools.accumulate(line, play, initial=deal(rules, number)), line):
        target = "f0" if move.target == "f" else move.target
        target = move.mate or target
        route = ("s", 1, "") if move == DEAL else (source_pile(move.source), move.count, target)
        x, y = note_place(position, layout, route, NOTE)
        assert 0 <= x <= size[0] - NOTE[0]
        assert 0 <= y <= size[1] - NOTE[1]
        gaps = [
            max(x - across, across - x - NOTE[0], y - down, down - y - NOTE[1])
            for across, down in arrow_ends(position, layout, route)
        ]
        assert 0 < min(gaps) < 300


def test_a_win_is_celebrated_in_every_part_of_the_table():
    layout = lay_table(find_rules("freecell"), 390, 660, for_thumb=True)
    across, down = 390 - layout.width, 660 - layout.height
    thrown, resting = zip(*poses(52, layout))
    assert all(0 <= x <= across and 0 <= y <= down for x, y, _ in thrown + resting)
    assert len({(x * 3 // across, y * 3 // down) for x, y, _ in thrown}) == 9
