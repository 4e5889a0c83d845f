"""Safe cards, and the sweep behind Auto-finish."""

import pytest

from haven.engine.autoplay import autoplay, autoplay_waits, sweep
from haven.engine.moves import DEAL, replay
from tests.support.positions import after, position, shaped, sketch


def played(start):
    moves, end = autoplay(start)
    assert end == replay(start, moves)
    return " ".join(map(str, moves))


def sweeps_to_a_win(start):
    moves = sweep(start)
    return moves is not None and replay(start, moves).is_won()


@pytest.mark.parametrize("game", ["seahaven", "bakers", "eightoff"])
def test_every_card_that_fits_is_safe_in_a_same_suit_game(game):
    assert played(sketch(game, "9H | JH 8H", cells="7H", home="6H")) == "c0>f t1>f t0>f"


@pytest.mark.parametrize("game", ["freecell", "easthaven", "klondike1", "klondike3"])
@pytest.mark.parametrize(
    ("home", "goes"),
    [
        ("5H 4C 4S 3D", True),
        ("5H 3C 4S 3D", False),  # the five of clubs may need the six of hearts
        ("5H 4C 3S 3D", False),
        ("5H 4C 4S 2D", False),  # the four of diamonds may need a black five
    ],
)
def test_with_alternating_colours_a_card_stays_while_another_may_need_it(game, home, goes):
    assert played(sketch(game, "6H", home=home)) == ("t0>f" if goes else "")


def test_aces_and_twos_go_at_once_and_a_turned_card_follows():
    assert played(sketch("klondike3", "#3H #2H AH | AS")) == "t0>f t1>f t0>f"


def test_easthaven_waits_until_the_stock_is_empty():
    start = position("easthaven", "JC | QD | QH | QS | KD | KH | KS", stock="KC QC")
    assert (played(start), autoplay_waits(start)) == ("", True)
    dealt = after(start, "deal t0>t4")
    assert not autoplay_waits(dealt)
    assert autoplay(dealt)[1].is_won()


def test_autoplay_is_not_said_to_wait_when_it_has_nothing_to_play():
    assert not autoplay_waits(sketch("easthaven", "5C", stock="AC"))
    assert not autoplay_waits(sketch("spider1", "AS", stock="2S"))
    assert not autoplay_waits(sketch("klondike1", "AS", stock="2S"))


def test_spider_has_no_autoplay():
    assert played(sketch("spider1", "AS")) == ""


@pytest.mark.parametrize(("game", "moves"), [("klondike1", "t0>f w>f"), ("klondike3", "t0>f")])
def test_autoplay_takes_from_the_waste_only_in_draw_one(game, moves):
    assert played(sketch(game, "AS", waste="5D AH", stock="9C")) == moves


def test_fault_a_card_taken_off_a_foundation_stays_until_the_player_moves_it():
    start = sketch("klondike1", "3S | 3C | 9D | TS", stock="KD", home="2H")
    taken = after(start, "fH>t0")
    assert played(taken) == ""
    assert played(after(taken, "t2>t3 deal deal")) == ""
    assert played(after(taken, "t0>t1")) == "t1>f"


def test_a_held_card_is_released_when_its_run_moves_and_holds_back_no_other():
    taken = after(sketch("klondike1", "3S | 4D | #AC 9D | TS", home="2H"), "fH>t0")
    assert played(after(taken, "t2>t3")) == "t2>f"
    assert played(after(taken, "t0>t1x2")) == "t1>f"


@pytest.mark.parametrize("game", ["easthaven", "klondike3", "freecell", "seahaven"])
def test_fault_auto_finish_is_offered_exactly_when_the_sweep_wins(game):
    assert sweeps_to_a_win(position(game, "KH QS JH | KS QH"))
    assert sweep(position(game, "KH QS | KS JH QH")) is None


def test_the_sweep_takes_from_a_waste_that_autoplay_leaves_alone():
    start = position("klondike3", "KS", waste="QS JS")
    assert played(start) == ""
    assert sweeps_to_a_win(start)


def test_the_sweep_empties_the_cells():
    assert sweeps_to_a_win(position("eightoff", "KH JH", cells="QH - KS"))


def test_no_sweep_while_a_column_card_is_face_down():
    start = position("klondike1", "#KH QH")
    assert sweep(start) is None
    assert sweeps_to_a_win(after(start, "t0>f"))


def test_no_sweep_once_the_game_is_won():
    assert sweep(position("freecell")) is None


def test_the_sweep_takes_a_held_card():
    assert sweeps_to_a_win(after(position("klondike1"), "fH>t0"))


def test_the_sweep_turns_klondikes_stock_as_often_as_it_takes():
    start = position("klondike1", waste="9H JH KH TH QH")
    assert sweeps_to_a_win(start)
    assert sweep(start).count(DEAL) > 5  # more than one pass


def test_fault_no_sweep_when_draw_three_never_shows_the_next_card():
    assert sweep(position("klondike3", stock="KH JH QH")) is None
    assert sweeps_to_a_win(position("klondike1", stock="KH JH QH"))


def test_the_sweep_finds_a_card_that_shows_only_after_the_waste_is_turned_over():
    assert sweeps_to_a_win(position("klondike3", waste="JH TH 9H KH QH"))


def test_the_sweep_never_deals_in_easthaven():
    assert sweep(position("easthaven", "JC | QD | QH | QS | KD | KH | KS", stock="KC QC")) is None


def test_the_sweep_joins_spiders_runs_once_the_stock_is_empty():
    pieces = "6S 5S 4S 3S 2S | KS QS JS | TS 9S 8S 7S"
    assert sweeps_to_a_win(position("spider4", f"{pieces} | AS"))
    assert sweep(position("spider4", pieces, stock="AS")) is None


def test_the_sweep_does_not_rearrange_spiders_columns():
    assert sweep(position("spider1", "AS KS QS JS TS 9S 8S 7S 6S 5S 4S 3S 2S")) is None


def test_fault_the_spider_sweep_first_finishes_a_run_that_covers_a_card():
    almost = "KS QS JS TS 9S 8S 7S 6S 5S 4S 3S 2S"
    assert sweeps_to_a_win(position("spider1", f"{almost} | AS {almost} | AS"))


def test_a_stock_whose_passes_run_out_is_swept_only_once_it_has_been_seen():
    start = position("vegas3", stock="JH QH KH")
    assert sweep(start) is None
    assert sweeps_to_a_win(after(start, "deal"))
    assert sweeps_to_a_win(after(start, "deal deal"))


def test_a_pyramids_kings_leave_until_it_is_cleared():
    assert played(shaped("pyramid", "0:2C 1:KC", stock="KD 7H KH")) == "t1>f s>f"
    assert played(shaped("pyramid", "0:KC", stock="KD")) == "t0>f"
