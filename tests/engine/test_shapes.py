"""The rules of Pyramid and TriPeaks."""

import pytest

from haven.engine.autoplay import autoplay, sweep
from haven.engine.cards import UNSEEN, NotationError
from haven.engine.deal import deal
from haven.engine.moves import legal_moves, loose_cards
from haven.engine.records import position_from_json, position_to_json
from haven.engine.rules import find_rules
from haven.engine.view import View, shows_a_card, view_from_json, view_record
from tests.support.positions import after, pile_text, refusal, shaped


def free(table):
    return [pile for pile, _ in loose_cards(table)]


def test_at_the_deal_only_the_last_row_is_free():
    assert free(deal(find_rules("pyramid"), 1)) == [*(f"t{i}" for i in range(21, 28)), "s"]
    assert free(deal(find_rules("tripeaks"), 1)) == [f"t{i}" for i in range(18, 28)]


@pytest.mark.parametrize(
    ("game", "under", "over"),
    [
        ("pyramid", 0, (1, 2)), ("pyramid", 4, (7, 8)), ("pyramid", 20, (26, 27)),
        ("tripeaks", 0, (3, 4)), ("tripeaks", 2, (7, 8)), ("tripeaks", 4, (10, 11)),
        ("tripeaks", 5, (12, 13)), ("tripeaks", 8, (16, 17)), ("tripeaks", 11, (20, 21)),
    ],
)  # fmt: skip
def test_exactly_two_places_overlap_a_card(game, under, over):
    tables = {i: shaped(game, f"{under}:2C {i}:3C", waste="9H") for i in range(28) if i != under}
    assert tuple(i for i, table in tables.items() if f"t{under}" not in free(table)) == over


def test_two_free_cards_that_make_thirteen_leave_from_anywhere():
    start = shaped("pyramid", "21:6C 22:7D 23:KS 25:7H", stock="2C 6S", waste="3C 7S")
    assert sorted(map(str, legal_moves(start))) == [
        "deal", "s+w>f", "t21+t22>f", "t21+t25>f", "t21+w>f", "t22+s>f", "t23>f", "t25+s>f",
    ]  # fmt: skip
    end = after(start, "s+w>f")
    assert (pile_text(end, "s"), pile_text(end, "w")) == ("2C", "3C")


@pytest.mark.parametrize(
    ("move", "reason"),
    [
        ("t21+t23>f", "The six of clubs and the five of spades add up to 11, not 13"),
        ("t15+t21>f", "That card is free once no card overlaps it"),
        ("t21>f", "A card leaves with another that makes 13, and only a king leaves alone"),
        ("t21+t21>f", "That card is already there"),
        ("t21+t22>f", "There is no card there"),
    ],
)
def test_why_pyramid_refuses(move, reason):
    assert refusal(shaped("pyramid", "15:7D 21:6C 23:5S"), move) == reason


def test_an_empty_pyramid_wins_whatever_the_stock_holds():
    assert after(shaped("pyramid", "0:KS", stock="2C", waste="JC"), "t0>f").is_won()


def test_only_free_kings_leave_by_themselves():
    start = shaped("pyramid", "0:KC 1:KD 2:6C 27:7C", stock="2C KH", waste="KS")
    assert sorted(map(str, autoplay(start)[0])) == ["s>f", "t1>f", "w>f"]
    assert autoplay(shaped("tripeaks", "18:KC", waste="QC"))[0] == []


@pytest.mark.parametrize(("top", "ranks"), [("7H", "68"), ("KH", "AQ"), ("AH", "2K")])
def test_tripeaks_takes_a_neighbouring_rank_and_wraps(top, ranks):
    tables = {rank: shaped("tripeaks", f"18:{rank}C", waste=top) for rank in "A23456789TJQK"}
    assert "".join(rank for rank, table in tables.items() if legal_moves(table)) == ranks


def test_a_peak_turns_once_both_cards_on_it_are_gone():
    start = shaped("tripeaks", "0:#9C 3:7C 4:8C", waste="6H")
    assert refusal(start, "t0>w") == "A face-down card turns over once it is uncovered"
    assert refusal(start, "t4>w").endswith("six of hearts: it must be one rank higher or lower")
    assert pile_text(after(start, "t3>w"), "t0") == "#9C"
    assert pile_text(after(start, "t3>w t4>w"), "t0") == "9C"
    assert after(start, "t3>w t4>w t0>w").is_won()
    assert refusal(start, "deal") == "The stock is empty, and there is no redeal"


def test_auto_finish_never_touches_the_stock():
    assert len(sweep(shaped("pyramid", "0:6C 1:KD 2:5C", waste="7C 8C"))) == 3
    assert sweep(shaped("pyramid", "0:6C", stock="7C")) is None
    assert sweep(shaped("tripeaks", "0:6C", stock="7C", waste="2C")) is None


def test_a_record_leaves_out_the_cards_that_have_left_play():
    table = after(shaped("pyramid", "21:6C 22:7D 23:2S", stock="2C 6S"), "t21+t22>f")
    data = position_to_json(table)
    assert data == {"tableau": [[]] * 23 + [["2S"]] + [[]] * 4, "stock": ["#2C", "6S"]}
    assert position_from_json(table.rules, data) == table


@pytest.mark.parametrize(
    ("data", "cause"),
    [
        ({"tableau": [[]] * 7}, "Pyramid has 28 places, not 7"),
        ({"tableau": [["2C", "3C"]] + [[]] * 27}, "holds one card or none"),
        ({"tableau": [["#2C"]] + [[]] * 27}, "cannot lie face down"),
        ({"tableau": [[]] * 28, "pass": 4}, "from 1 to 3"),
    ],
)
def test_what_is_no_pyramid(data, cause):
    with pytest.raises(NotationError, match=cause):
        position_from_json(find_rules("pyramid"), data)


def test_a_view_has_the_top_of_pyramids_stock_and_knows_what_has_left():
    table = shaped("pyramid", "21:7C 27:JC", stock="2C 6S")
    view = view_from_json(table.rules, view_record(View(table))["position"])
    assert (view.table.stock, view.unseen) == ((UNSEEN, table.stock[1]), [table.stock[0]])
    assert not shows_a_card(view.table)
    assert shows_a_card(after(view.table, "t21+s>f"))


def test_an_unseen_card_is_nobodys_neighbour():
    view = View(shaped("tripeaks", "18:3C", stock="4C", waste="9C"))
    assert legal_moves(after(view.table, "deal")) == []
