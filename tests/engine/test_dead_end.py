from haven.engine import dead_end
from haven.engine.dead_end import cannot_deal_again, look_ahead
from haven.engine.moves import DEAL, legal_moves
from haven.engine.plan import finish
from tests.support.positions import after, position, shaped, sketch

FULL = "2S | 2C | 4S | 4C | 6S | 6C"


def is_stuck(start):
    return finish(look_ahead(start))[0]


def test_a_card_that_can_only_go_to_and_fro_is_stuck():
    start = sketch("easthaven", "#KD 9S 8H | 9C | 2S | 2C | 4S | 4C | 6S")
    assert legal_moves(start)
    assert is_stuck(start)


def test_a_way_to_turn_a_card_is_not_stuck_and_is_named():
    stuck, move = finish(look_ahead(sketch("easthaven", "#KD 8H | 9C | 2S | 2C | 4S | 4C | 6S")))
    assert (stuck, str(move)) == (False, "t0>t1")


def test_fault_no_moves_though_splitting_a_run_would_fill_the_gaps():
    columns = "KS QS JS | - | - | KS | KS | KS | KS | KS | KS | KS"
    assert not is_stuck(sketch("spider1", columns, stock="2S 3S 4S 5S 6S 7S 8S 9S TS AS"))


def test_a_possible_deal_is_not_stuck():
    start = sketch("easthaven", FULL + " | 8S", stock="KD")
    assert finish(look_ahead(start)) == (False, DEAL)


def test_fault_cycling_a_dead_stock():
    assert is_stuck(sketch("klondike1", FULL + " | 8S", stock="KD QD JD"))
    assert not is_stuck(sketch("klondike1", FULL + " | 8S", stock="AD QD JD"))


def test_a_card_that_draw_three_never_brings_up_does_not_count():
    assert is_stuck(sketch("klondike3", FULL + " | 8S", stock="KD AD JD"))


def test_taking_a_card_back_and_sending_it_home_again_is_no_progress():
    assert is_stuck(sketch("klondike1", "#KD 4S | 4C | 6S | 6C | 8S | 8C | TS", home="3H"))


def test_too_few_cards_for_a_deal_is_a_dead_end():
    start = position("easthaven", "QD | QH | QS | KD | KH | KS", stock="KC QC")
    assert cannot_deal_again(start)
    assert is_stuck(start)


def test_at_the_limit_a_game_is_not_called_stuck(monkeypatch):
    start = sketch("klondike1", FULL + " | 8S", stock="KD QD JD")
    monkeypatch.setattr(dead_end, "POSITION_LIMIT", 2)
    assert finish(look_ahead(start)) == (False, None)


def test_a_won_game_is_not_stuck():
    assert not is_stuck(position("freecell"))


def test_a_buried_card_counts_only_while_a_pass_is_left():
    start = sketch("vegas3", FULL + " | 8S", waste="9D QD AD JD")
    assert not is_stuck(after(start, "deal " * 3))
    assert is_stuck(after(start, "deal " * 6))


def test_a_pyramid_is_stuck_once_no_pass_brings_a_pair():
    start = shaped("pyramid", "0:6C", waste="7D 2D")
    assert not is_stuck(after(start, "deal " * 5))
    assert is_stuck(after(start, "deal " * 6))


def test_tripeaks_is_stuck_when_no_card_to_come_is_a_neighbour():
    assert not is_stuck(shaped("tripeaks", "0:6C", stock="7D 2D", waste="9H"))
    assert is_stuck(shaped("tripeaks", "0:6C", stock="8D 2D", waste="9H"))


def test_in_yukon_a_covered_card_is_a_way_on():
    assert not is_stuck(sketch("yukon", "#KD 8H 2D | 9C"))
    assert is_stuck(sketch("easthaven", "#KD 8H 2D | 9C | 2S | 2C | 4S | 4C | 6S"))
