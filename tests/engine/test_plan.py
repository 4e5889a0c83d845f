"""A winning line that follows its cards through autoplay and detours."""

import pytest

from haven.engine.autoplay import safe_move
from haven.engine.moves import play
from haven.engine.notation import parse_line
from haven.engine.plan import advance, finish, make_plan, refit
from tests.support.positions import after, position, shaped


def plan_for(start, line):
    return finish(make_plan(start, parse_line(line)))


def text(plan):
    return plan and " ".join(str(aim.move) for aim in plan)


def refitted(start, line, detour="", *, autoplay=False):
    """The moves that follow `line`'s plan once the player has made the `detour` instead."""
    here = after(start, detour)
    plan = finish(refit(here, plan_for(start, line), autoplay=autoplay))
    if plan is not None:
        assert after(here, text(plan) or "").is_won()
    return text(plan)


def test_only_a_legal_line_that_wins_becomes_a_plan():
    start = position("freecell", "QH KH")
    assert text(plan_for(start, "t0>c0 t0>f c0>f")) == "t0>c0 t0>f c0>f"
    assert plan_for(start, "t0>c0 t0>f") is None
    assert plan_for(start, "t0>f") is None


def test_the_work_pauses_after_each_move():
    start, line = position("freecell", "QH KH"), "t0>c0 t0>f c0>f"
    assert len(list(make_plan(start, parse_line(line)))) == 3
    assert len(list(refit(start, plan_for(start, line), autoplay=True))) == 3


def test_a_plan_advances_only_along_its_own_moves():
    plan = plan_for(position("freecell", "QH KH"), "t0>c0 t0>f c0>f")
    assert text(advance(plan, parse_line("t0>c0 t0>f"))) == "c0>f"
    assert advance(plan, parse_line("t0>c0 t0>f c0>f")) == ()
    assert advance(plan, parse_line("t0>c1")) is None
    assert advance(plan, parse_line("t0>c0 t0>f c0>f t0>f")) is None


def test_autoplay_makes_a_lines_later_moves_needless():
    start, line = position("bakers", "JH QH | KH"), "t0>c0 c0>t1 t0>f t1>f t1>f"
    assert refitted(start, line) == line
    assert refitted(start, line, autoplay=True) == "t0>c0 t0>f c0>f t1>f"


def test_a_plan_refitted_for_autoplay_spells_out_every_automatic_move():
    here = position("freecell", "TH QS JH | JS KH QH | KS")
    line = "t0>c0 t0>c1 t1>c2 t1>c3 t1>f c1>f t2>f t0>f c0>f c2>f c3>f"
    plan = finish(refit(here, plan_for(here, line), autoplay=True))
    for aim, following in zip(plan, plan[1:]):
        here = play(here, aim.move)
        assert safe_move(here) in (None, following.move)
    assert play(here, plan[-1].move).is_won()


def test_a_card_is_found_in_another_cell_and_the_next_takes_a_free_one():
    start, line = position("seahaven", "JH QH KH"), "t0>c0 t0>c1 t0>f c1>f c0>f"
    assert refitted(start, line, "t0>c1") == "t0>c0 t0>f c0>f c1>f"


def test_any_empty_column_will_do_when_no_stock_deals_onto_them():
    start, line = position("freecell", "JH QH KH"), "t0>t1 t0>t2 t0>f t2>f t1>f"
    assert refitted(start, line, "t0>t2") == "t0>t1 t0>f t1>f t2>f"


def test_a_deal_already_made_is_not_made_again():
    start = position("easthaven", "JC | QD | QH | QS | KD | KH | KS", stock="KC QC")
    rest = "t0>t4 t0>f t4>f t1>f t1>f t2>f t3>f t4>f t5>f t6>f"
    assert refitted(start, f"deal {rest}", "deal") == rest


@pytest.mark.parametrize(
    ("detour", "moves"),
    [("deal", "deal w>f w>f"), ("deal deal", "w>f w>f"), ("deal deal deal", "deal deal w>f w>f")],
)
def test_klondikes_stock_is_clicked_as_often_as_the_next_card_needs(detour, moves):
    assert refitted(position("klondike1", stock="QH KH"), "deal deal w>f w>f", detour) == moves


def test_a_plan_gives_up_on_a_card_that_draw_three_never_shows():
    plan = plan_for(position("klondike3", waste="KH QH JH"), "w>f w>f w>f")
    assert finish(refit(position("klondike3", waste="KH JH QH"), plan, autoplay=False)) is None


def test_a_plan_takes_a_card_back_from_a_foundation():
    start = position("klondike1", "KS | #TS #QS JS")
    line = "fH>t2 fH>t0 t1>t0 t1>t2 t1>f t0>f t2>f t0>f t2>f t0>f"
    assert refitted(start, line) == line
    assert refitted(start, line, autoplay=True).startswith("fH>t2 fH>t0 t1>t0")


def test_a_detour_that_buries_the_next_card_has_no_plan():
    start = position("freecell", "QH | TS JS | KH | KS QS")
    assert refitted(start, "t0>f t1>c0 t1>f c0>f t2>f t3>f t3>f", "t1>t0") is None


def test_spiders_look_alike_cards_are_told_apart():
    almost = "KS QS JS TS 9S 8S 7S 6S 5S 4S 3S 2S"
    start = position("spider1", f"{almost} | {almost} | AS AS")
    assert refitted(start, "t2>t0 t2>t1", "t2>t5") == "t5>t0 t2>t1"


def test_a_card_follows_its_landing_place_home():
    start = position("freecell", "KS QS | KH")
    assert refitted(start, "t0>t1 t1>f t0>f t1>f", "t1>f") == "t0>f t0>f"


def test_a_card_is_not_taken_back_once_its_landing_place_is_home():
    start, line = position("klondike1", "KS | KC"), "fH>t2 fH>t0 t1>f t0>f t2>f t0>f"
    assert refitted(start, line, "t0>f") == "fH>t2 t1>f t2>f"


def test_moves_that_the_player_has_made_in_another_way_are_not_made_again():
    start = position("freecell", "KS QS | KH QH JH")
    line = "t1>c0 t1>c1 c1>t2 c0>f t2>f t1>f t0>f t0>f"
    assert refitted(start, line, "t1>c0 t1>t2") == "c0>f t2>f t1>f t0>f t0>f"


def test_a_card_is_not_taken_back_from_under_another():
    assert refitted(position("klondike1", "KH | KS"), "fH>t1 t1>f t0>f t1>f", "t0>f") == "t1>f"


def test_before_a_deal_a_card_must_head_the_very_column_that_the_plan_chose():
    start = position("easthaven", "KD QS | KS QD | QH | KH | JC", stock="KC QC")
    rest = "t1>t6 deal t4>f t0>f t1>f t2>f t5>f t6>f t0>f t1>f t3>f"
    assert refitted(start, f"t0>t5 {rest}", "t0>t6") == f"t6>t5 {rest}"


def test_a_plan_counts_the_passes_that_are_left():
    start = position("vegas3", "QS KS", stock="9H TH JH QH KH")
    line = "t0>t1 t0>f t1>f deal deal w>f w>f w>f w>f w>f"
    assert refitted(start, line, "deal " * 6).endswith("deal deal w>f w>f w>f w>f w>f")
    once, line = position("vegas1", stock="KH QH"), "deal w>f deal w>f"
    assert refitted(once, line, "deal") == "w>f deal w>f"
    assert refitted(once, line, "deal deal") is None


def test_a_plan_saves_a_pass_that_its_line_wasted():
    start = position("vegas3", stock="JH QH KH")
    assert refitted(start, "deal deal deal w>f w>f w>f") == "deal w>f w>f w>f"


def test_in_yukon_a_group_whose_place_went_home_takes_the_other_of_that_colour():
    start = position("yukon", "TH QH JH | KS | KC | KH")
    line = "t0>t1x2 t0>f t1>f t1>f t1>f t2>f t3>f"
    assert refitted(start, line, "t1>f") == "t0>t2x2 t0>f t2>f t2>f t2>f t3>f"
    assert refitted(start, line, "t1>f t2>f") is None


def test_a_pyramids_pair_is_made_wherever_the_stock_has_got_to():
    start, line = shaped("pyramid", "0:6C", stock="2D 7H 3D"), "deal deal t0+w>f"
    assert refitted(start, line) == "deal t0+s>f"
    assert refitted(start, line, "deal deal") == "t0+w>f"
    assert refitted(start, line, "deal deal deal") == "deal deal t0+s>f"
    assert refitted(start, line, "deal " * 11) is None


def test_a_plan_ends_with_the_pyramid_though_a_king_comes_up():
    start = shaped("pyramid", "0:6C", stock="KD 7H KH")
    assert refitted(start, "deal t0+s>f", autoplay=True) == "deal w>f t0+s>f"


def test_tripeaks_turns_the_stock_for_the_card_that_the_plan_builds_on():
    start, line = shaped("tripeaks", "0:6C", stock="9D 7H 2D", waste="JC"), "deal deal t0>w"
    assert refitted(start, line, "deal") == "deal t0>w"
    assert refitted(start, line, "deal deal deal") is None
