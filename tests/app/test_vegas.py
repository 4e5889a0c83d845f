"""Vegas's balance of play money."""

import pytest

from haven.coach.advice import Advice
from haven.engine.moves import DEAL
from haven.engine.notation import parse_line
from haven.features.hints.mode import hinting
from haven.i18n.catalogue import say
from haven.i18n.figures import money
from haven.storage.envelope import wrap
from haven.storage.store import BALANCE_KEY, STAKE_KEY, STATISTICS_KEY
from tests.support.positions import sketch
from tests.support.saves import many_results, pool_lines
from tests.support.tab import OUTSIDE_THE_POOL, MemoryStorage, Tab, pool_tab

KEY = BALANCE_KEY + "vegas3"
STATISTICS = STATISTICS_KEY + "vegas3"


def until_a_card_is_home(tab, line):
    while not tab.app.position.cards_home():
        tab.play([line.pop(0)])
    return tab


def test_a_deal_costs_52_and_each_card_home_pays_5():
    tab, line = pool_tab("vegas3")
    assert (tab.shows("balance-fact"), tab.text("balance")) == (True, "−$52")
    assert until_a_card_is_home(tab, line).text("balance") == "−$47"
    assert tab.press("undo").text("balance") == "−$52"
    assert tab.press("redo").play(line).text("balance") == tab.text("win-score") == "$208"
    assert tab.press("undo").text("balance") == "$208"
    assert tab.press("new-deal").text("balance") == "$156"


def test_a_game_pays_its_stake_once_whatever_comes_between():
    tab, line = pool_tab("vegas3")
    tab = until_a_card_is_home(tab.reload(), line).reload()
    tab.press("switch", "freecell")
    assert not tab.shows("balance-fact")
    assert tab.press("switch", "vegas1").text("balance") == "−$52"
    assert tab.press("switch", "vegas3").text("balance") == "−$47"
    assert Tab().restore(tab.back_up(), "replace").text("balance") == "−$47"
    assert tab.press("restart").text("balance") == "−$52"
    assert tab.press("redo").press("new-deal").press("answer", "yes").text("balance") == "−$99"


def test_two_tabs_on_one_game_count_each_card_once():
    one, line = pool_tab("vegas3")
    other = Tab(one.app.link, one.storage)
    until_a_card_is_home(one, line)
    assert other.press("undo").text("balance") == "−$47"  # It catches up instead.
    assert other.press("undo").text("balance") == "−$52"


def test_the_daily_deal_counts_and_practice_does_not():
    tab, line = pool_tab("vegas3")
    assert tab.play(line).press("restart").text("balance") == "$208"
    assert until_a_card_is_home(tab, line).text("balance") == "$208"
    assert tab.press("daily").settle().text("balance") == "$156"


def test_reset_asks_and_keeps_the_game():
    tab = Tab(f"vegas3/{OUTSIDE_THE_POOL}", autoplay="off").play([DEAL])
    tab.press("open", "statistics").press("reset-balance")
    assert "from −$52 back to $0" in tab.question
    assert tab.press("answer", "no").text("total-balance") == "−$52"
    tab.press("reset-balance").press("answer", "yes")
    assert (tab.text("total-balance"), tab.enables("reset-balance")) == ("$0", False)
    assert tab.press("close").play([DEAL]).reload().text("balance") == "$0"


def test_a_damaged_balance_is_set_aside_and_play_goes_on():
    tab = Tab(f"vegas3/{OUTSIDE_THE_POOL}")
    tab.storage.items[KEY] = tab.storage.items[KEY].replace("-52", "5200")
    tab = tab.reload()
    assert (tab.text("balance"), len(tab.notices)) == ("−$52", 1)


def test_a_save_that_fell_behind_in_full_storage_counts_no_card_twice():
    tab, line = pool_tab("vegas3")
    tab.storage.fill(6)
    assert until_a_card_is_home(tab, list(line)).text("balance") == "−$47"
    later = Tab(tab.app.link, MemoryStorage(dict(tab.storage.items)), autoplay="off")
    assert later.play(line[later.app.history.cursor :]).text("balance") == "$208"


def test_show_me_pays_nothing():
    tab = pool_tab("vegas3")[0].settle().press("show-me").press("answer", "yes")
    tab.host.wait(400_000)
    assert (tab.app.position.is_won(), tab.text("balance")) == (True, "−$52")


def test_a_merge_brings_the_balance_to_a_browser_that_has_only_looked_at_vegas():
    old, line = pool_tab("vegas3")
    backup = old.play(line).back_up()
    new = Tab(f"vegas3/{OUTSIDE_THE_POOL}", autoplay="off").play([DEAL]).restore(backup, "merge")
    assert new.follow(f"vegas3/{OUTSIDE_THE_POOL}").text("balance") == "$156"
    assert new.restore(backup, "merge").text("balance") == "$156"


def test_a_merged_game_in_progress_pays_into_this_balance_in_full():
    there, line = pool_tab("vegas3")
    until_a_card_is_home(there, line)
    here = (
        Tab(f"vegas3/{OUTSIDE_THE_POOL}", autoplay="off")
        .play([DEAL])
        .restore(there.back_up(), "merge")
    )
    assert here.follow(there.app.link).text("balance") == "−$99"
    assert here.play(line).text("balance") == "$156"


def test_past_games_are_filed_and_leave_no_key_behind():
    tab = Tab("vegas3")
    for _ in range(5):
        tab.press("new-deal").press("answer", "yes")
    assert (tab.text("balance"), len(tab.app.store.keys(STAKE_KEY))) == ("−$312", 1)


def test_a_strict_restart_says_its_price():
    tab = Tab(f"vegas3/{OUTSIDE_THE_POOL}", autoplay="off", coach="strict").play([DEAL])
    assert "costs another $52" in tab.press("restart").question
    tab.press("answer", "yes")
    assert (tab.text("balance"), tab.status) == ("−$104", say("play.staked"))


def test_moves_after_the_result_say_that_they_earn_nothing():
    tab, line = pool_tab("vegas3")
    assert tab.play(line).status != say("play.balance_closed")
    assert tab.press("undo").status == say("play.balance_closed")


def test_a_plan_that_takes_cards_back_says_what_it_gives_up():
    start = sketch("vegas1", "#KS #QS 4H | 6D", home="5C")
    tab, plan = Tab.showing(start), parse_line("fC>t1 t0>t1")
    hinting(tab.app).point_at(Advice(plan[0], ("coach.lost", {}), proved=False, plan=plan))
    assert tab.text("plan-reason").endswith("It gives back $5 for now.")


def test_a_link_to_the_daily_deal_pays_for_that_deal_alone():
    assert Tab("vegas3/daily").settle().text("balance") == "−$52"


def test_a_dead_end_says_what_the_deal_has_scored():
    tab = Tab(f"vegas1/{OUTSIDE_THE_POOL}", worker=False)
    while move := tab.hint():
        tab.play([move]).settle()
    gain = 5 * tab.app.position.cards_home() - 52
    assert tab.text("trouble-text").endswith(f"This deal scores {money(gain)}.")


def lose(tab):
    return tab.play([DEAL]).press("new-deal").press("answer", "yes")


def as_one_figure(amount, games, first_deal=100_000):
    """Storage whose balance does not say what each game was worth."""
    balance = wrap({"balance": amount, "paid": {}})
    return MemoryStorage(
        {KEY: balance, STATISTICS: wrap(many_results(games, first_deal).to_data())}
    )


def amount(tab):
    return tab.press("open", "statistics").press("statistics-of", "vegas3").text("total-balance")


def test_a_merge_adds_up_the_games_of_both_sides_once():
    old, new = Tab("", as_one_figure(2500, 300)), lose(Tab("vegas3", autoplay="off"))
    assert (amount(old), amount(new)) == ("$2,500", "−$104")
    for _ in range(2):
        assert amount(new.restore(old.back_up())) == "$2,396"
        assert amount(old.restore(new.back_up())) == "$2,396"


def test_of_two_copies_of_one_figure_the_later_stands():
    early, late = Tab("", as_one_figure(700, 100)), Tab("", as_one_figure(2500, 300))
    backup = early.back_up()
    assert amount(early.restore(late.back_up())) == amount(late.restore(backup)) == "$2,500"


def test_a_reset_holds_in_a_merge_and_later_games_still_count():
    here = Tab("", as_one_figure(2500, 300))
    there = Tab().restore(here.back_up())
    amount(here)
    here.press("reset-balance").press("answer", "yes")
    assert amount(here.restore(there.follow("vegas3").back_up())) == "−$52"
    assert amount(there.restore(here.back_up())) == "−$52"


def test_a_game_that_went_on_elsewhere_is_worth_what_it_came_to():
    here, line = pool_tab("vegas3")
    there = Tab().restore(here.play(line[:2]).back_up()).press("close")
    early = here.back_up()
    there.play(line[2:]).press("new-deal")
    assert amount(here.restore(there.back_up())) == amount(there.restore(early)) == "$156"


def test_two_tabs_that_win_at_once_both_count():
    one, line = pool_tab("vegas3")
    two = Tab("vegas3/daily", one.storage).settle()
    other_line = dict(pool_lines("vegas3"))[two.app.start.number]
    one.play(line[:-1])
    two.play(other_line[:-1])
    before = dict(one.storage.items)
    one.play(line[-1:])
    written = {key: text for key, text in one.storage.items.items() if before.get(key) != text}
    one.storage.items = dict(before)  # The other tab has not heard of it yet.
    two.play(other_line[-1:])
    one.storage.items = one.storage.items | {
        key: text for key, text in written.items() if one.storage.items.get(key) == before.get(key)
    }
    assert amount(one.reload()) == "$416"


def test_a_paid_deal_waits_for_a_link_and_is_not_paid_for_again():
    tab = Tab("vegas3/5")
    assert tab.status == say("play.staked")
    tab = Tab("vegas3/6", tab.storage)
    assert tab.status == say("play.paid_deal_waits") + " " + say("play.staked")
    ((_, which, _),) = tab.press("open", "games").games("waiting")
    assert which == "Deal 5, paid for"
    for number in (5, 6, 5):
        assert (Tab(f"vegas3/{number}", tab.storage).text("balance")) == "−$104"
    assert tab.totals("vegas3")["played"] == 0


@pytest.mark.parametrize("command", [("new-deal",), ("play-number", "6")])
def test_leaving_a_paid_deal_asks_and_is_no_loss(command):
    tab = Tab("vegas3/5")
    assert "the $52 is gone" in tab.press(*command).question
    assert (tab.press("answer", "no").app.link, tab.text("balance")) == ("vegas3/5", "−$52")
    tab.press(*command).press("answer", "yes")
    assert (tab.text("balance"), tab.totals("vegas3")["played"]) == ("−$104", 0)
    assert tab.press("open", "games").games("waiting") == []


def test_a_game_that_is_left_after_restart_is_counted_by_its_last_try():
    tab, line = pool_tab("vegas3")
    moves = until_a_card_is_home(tab, line).app.history.cursor
    tab.press("restart").press("new-deal").press("answer", "yes")
    assert amount(tab) == "−$99"
    ((_, figures, [replay, *_]),) = tab.games("recent")
    assert figures.endswith(f"{moves} moves, 0:00, $47 down")
    assert tab.press(*replay).app.mode.history.last == moves


def test_a_paid_deal_that_was_left_here_is_worth_what_it_earned_elsewhere():
    here, line = pool_tab("vegas3")
    there = Tab().restore(here.back_up()).press("close")
    here.press("new-deal").press("answer", "yes").play([DEAL])
    assert amount(here.restore(until_a_card_is_home(there, line).back_up())) == "−$99"


def test_a_lost_game_keeps_its_worth_however_far_it_goes_elsewhere():
    here, line = pool_tab("vegas3")
    there = Tab().restore(here.play(line[:1]).back_up()).press("close")
    here.press("new-deal").press("answer", "yes").play([DEAL])
    for part in (line[1:-20], line[-20:-1]):
        assert amount(here.restore(there.play(part).back_up())) == "−$104"


def test_a_win_that_found_no_room_pays_in_full_though_another_tab_played_on():
    one, line = pool_tab("vegas3")
    other = Tab(one.app.link, one.storage)
    one.storage.fill(6)
    one.play(line)
    other.press("undo").play([DEAL])
    one.storage.room = 5_000_000
    assert amount(one.set_visible(False).reload()) == "$208"


def test_replace_takes_back_a_win():
    tab, line = pool_tab("vegas3")
    backup = tab.play(line[:1]).back_up()
    assert tab.play(line[1:]).reload().restore(backup, "replace").text("balance") == "−$52"


def test_two_resets_of_one_game_come_to_the_same_on_both_sides():
    here, line = pool_tab("vegas3")
    there = Tab().restore(here.back_up()).press("close")
    for tab in (here, until_a_card_is_home(there, line)):
        amount(tab)
        tab.press("reset-balance").press("answer", "yes").press("close")
    first, second = here.back_up(), there.play(line).back_up()
    assert amount(here.restore(second)) == amount(there.restore(first)) == "$255"
