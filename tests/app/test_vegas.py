"""Vegas's balance of play money."""

from haven.app.view_model import ViewModel
from haven.app.views.plan import add_plan
from haven.coach.advice import Advice
from haven.engine.moves import DEAL
from haven.engine.notation import parse_line
from haven.player.balance import load_balance
from haven.player.store import BALANCE_KEY
from haven.words.catalogue import say
from haven.words.figures import money
from tests.support.desk import OUTSIDE_THE_POOL, MemoryStorage, Tab, pool_tab
from tests.support.positions import sketch

KEY = BALANCE_KEY + "vegas3"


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


def test_the_balance_forgets_what_past_games_paid():
    tab = Tab("vegas3")
    for _ in range(5):
        tab.press("new-deal")
    balance = load_balance(tab.app.store, "vegas3")
    assert (balance.amount, len(balance.paid)) == (-52 * 6, 2)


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
    view, plan = ViewModel(), parse_line("fC>t1 t0>t1")
    add_plan(view, start, Advice(plan[0], ("coach.lost", {}), proved=False, plan=plan))
    assert view.texts["plan-reason"].endswith("It gives back $5 for now.")


def test_a_link_to_the_daily_deal_pays_for_that_deal_alone():
    assert Tab("vegas3/daily").settle().text("balance") == "−$52"


def test_a_dead_end_says_what_the_deal_has_scored():
    tab = Tab(f"vegas1/{OUTSIDE_THE_POOL}", worker=False)
    while move := tab.hint():
        tab.play([move]).settle()
    gain = 5 * tab.app.position.cards_home() - 52
    assert tab.text("trouble-text").endswith(f"This deal scores {money(gain)}.")
