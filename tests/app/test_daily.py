"""A daily deal is a game like any other, and never costs the player another one."""

import pytest

from haven.engine.deal import deal
from haven.engine.rules import find_rules
from haven.i18n.catalogue import say
from haven.storage.ledger import load_statistics
from tests.support.entering import entered
from tests.support.tab import MemoryStorage, Tab

OWN = "seahaven/743"


def daily(tab):
    return tab.press("daily").settle()


def both_in_progress():
    """Deal 743, and on the table the daily deal."""
    return daily(Tab(OWN).play("t0>c2")).play("t0>c2")


def on(day, tab):
    tab.host.day = day
    return tab


def calendar(tab):
    return load_statistics(tab.app.store, "seahaven").months.get("2027-03", "...")[:3]


def also_in_progress(tab):
    return tab.press("open", "games").games("waiting")


@pytest.mark.parametrize("command", [("new-deal",), ("play-number", "555")])
def test_the_question_is_about_the_daily_deal_on_the_table_which_stays_there(command):
    tab = both_in_progress()
    link = tab.app.link
    assert tab.press(*command).question.startswith("You are in the middle of this daily deal")
    assert tab.app.link == tab.press("answer", "no").app.link == link
    tab.press(*command).press("answer", "yes")
    assert (tab.app.link in (link, OWN), tab.status) == (False, say("play.other_waits"))
    (lost,) = load_statistics(tab.app.store, "seahaven").recent(9)
    assert (f"seahaven/{lost.number}/daily", calendar(tab)) == (link, "p..")
    ((_, which, [command]),) = also_in_progress(tab.reload())
    assert (which, tab.press(*command).app.history.cursor) == ("Deal 743", 1)


def test_new_deal_after_a_daily_win_asks_nothing_and_loses_nothing():
    tab = both_in_progress().press("restart").win_by_hints().press("new-deal")
    assert (tab.question, tab.app.history.last, tab.totals("seahaven")["streak"]) == (None, 0, 1)
    assert (tab.follow(OWN).app.history.cursor, tab.question) == (1, None)


def test_a_game_that_has_no_room_to_wait_is_not_replaced():
    tab = both_in_progress().press("restart").win_by_hints()
    tab.storage.fill()
    assert (tab.press("new-deal").app.link, tab.status) == (OWN, say("play.no_room_to_wait"))
    assert tab.reload().app.history.cursor == 1


def test_the_picker_marks_a_daily_deal_in_progress_and_comes_back_to_it():
    tab = both_in_progress()
    link = tab.app.link
    assert [row[1] for row in also_in_progress(tab)] == ["Deal 743"]
    tab = tab.press("switch", "freecell").reload().press("open", "games")
    assert tab.picker_marks()["seahaven"] == ("daily in progress", False)
    assert tab.press("switch", "seahaven").app.link == link
    assert tab.press("switch", "seahaven").app.link == OWN
    assert tab.press("switch", "freecell").press("switch", "seahaven").app.link == OWN


@pytest.mark.parametrize("own_moves", ["", "t0>c2"])
@pytest.mark.parametrize("then", ["", OWN, "freecell", OWN + " freecell"])
def test_a_mark_in_the_picker_is_true_of_the_game_that_its_button_opens(own_moves, then):
    tab = daily(Tab(OWN).play(own_moves)).play("t0>c2")
    for link in then.split():
        tab.follow(link)
    marks = {game: mark for game, (mark, _) in tab.picker_marks().items()}
    attempt = tab.press("switch", "seahaven").app.attempt
    assert marks["seahaven"] == (say("picker." + attempt.start.kind) if attempt.started else "")
    assert attempt.started or OWN in then


def test_another_days_deal_says_so_when_it_comes_to_the_table():
    tab = daily(Tab(OWN)).play("t0>c2")
    assert tab.reload().status == ""
    tab.press("switch", "freecell")
    on("2027-03-04", tab).press("switch", "seahaven")
    assert tab.status == "This is the daily deal of 1 March 2027. Press Today for today’s."


def test_a_replay_of_a_daily_deal_is_called_one():
    link = daily(Tab(OWN)).play("t0>c2").press("share-replay").shell.shared[0][1]
    assert Tab(link.partition("#")[2]).text("deal-kind") == "Daily deal"


@pytest.mark.parametrize("other_day", ["2027-03-01", "2027-03-03"], ids=["west", "next day"])
def test_another_days_deal_waits_at_no_cost_and_is_marked_on_its_own_day(other_day):
    tab = daily(on("2027-03-02", Tab(OWN))).play("t0>c2")
    first = tab.app.link
    daily(on(other_day, tab))
    assert (tab.question, tab.totals("seahaven")["played"]) == (None, 0)
    tab.win_by_hints()
    ((_, which, [command]),) = also_in_progress(tab)
    assert (which, tab.press(*command).app.link) == ("Daily deal of 2 March 2027", first)
    tab.press("restart").win_by_hints()
    assert (calendar(tab).count("w"), calendar(tab)[1], tab.totals("seahaven")["streak"]) == (
        2,
        "w",
        2,
    )


@pytest.mark.parametrize("choice", [("switch", "bakers"), ("new-deal",), ("play-number", "9")])
def test_a_slow_fetch_does_not_take_the_table_from_a_game_chosen_since(choice):
    tab = Tab(OWN).press("daily")
    assert tab.status == say("play.fetching_daily")
    chosen = tab.press(*choice).app.link
    assert (tab.settle().app.link, tab.status) == (chosen, "")


def test_a_slow_fetch_does_not_take_the_table_from_a_game_played_since():
    tab = Tab(OWN).press("daily").play("t0>c2").settle()
    assert (tab.app.link, tab.status) == (OWN, "")


@pytest.mark.parametrize("command", ["share-deal", "share-replay"])
@pytest.mark.parametrize("friends_day", ["2027-03-02", "2027-03-01"], ids=["same day", "west"])
def test_a_shared_daily_deal_is_the_friends_daily_deal(command, friends_day):
    sender = daily(on("2027-03-02", Tab(OWN))).play("t0>c2").press(command)
    friend = on(friends_day, Tab()).follow(sender.shell.shared[0][1].partition("#")[2])
    friend.press("try-the-deal").settle()
    assert (friend.app.link, friend.app.start.day) == (sender.app.link, "2027-03-02")
    assert (calendar(friend.win_by_hints()), friend.totals("seahaven")["won"]) == (".w.", 1)


def test_an_old_daily_link_opens_as_a_numbered_deal():
    link = daily(Tab(OWN)).app.link
    assert on("2027-04-01", Tab()).follow(link).settle().app.link + "/daily" == link


def given_up():
    return daily(Tab(OWN)).play("t0>c2").press("new-deal").press("answer", "yes")


def play_again(tab):
    ((*_, buttons),) = tab.press("open", "statistics").games("recent")
    return tab.press(*buttons[-1])


@pytest.mark.parametrize("reopen", [daily, play_again])
def test_a_deal_that_is_given_up_and_then_won_wins_the_day(reopen):
    tab = reopen(given_up()).win_by_hints()
    assert (calendar(tab), tab.text("win-daily")) == ("w..", say("win.days", count=1))
    tab.press("share-day", "2027-03-01")
    assert f"won, {tab.app.history.cursor} moves" in tab.shell.shared[-1][0]


def test_a_deal_that_is_given_up_can_be_made_up_later():
    tab = on("2027-03-02", given_up()).follow("seahaven/daily/2027-03-01").settle()
    assert calendar(tab.win_by_hints()) == "u.."


def test_a_game_that_was_ended_and_then_won_wins_the_day_and_stays_a_loss():
    tab = daily(Tab(OWN, coach="strict")).play("t0>c2").press("end-game").press("answer", "yes")
    tab.press("close-viewer").press("undo").win_by_hints()
    assert (calendar(tab), tab.totals("seahaven")["won"]) == ("w..", 0)


def test_only_a_win_of_the_players_own_wins_the_day():
    tab = daily(Tab(OWN)).press("show-me").press("answer", "yes")
    tab.settle(3500).press("close-viewer")
    taken_back = Tab(tab.app.link, MemoryStorage(tab.storage.items)).settle().press("restart")
    assert (calendar(tab.win_by_hints()), calendar(taken_back.win_by_hints())) == ("p..", "w..")


@pytest.mark.parametrize("hidden", [False, True])
def test_today_goes_on_to_the_next_day_while_it_is_open(hidden):
    tab = daily(Tab(OWN)).win_by_hints().press("open", "today").set_visible(not hidden)
    assert tab.settle(60_000).text("streak-text") == say("today.done")
    on("2027-03-02", tab).set_visible(True).settle(0 if hidden else 5000)
    assert tab.text("day-title") == "Today, 2 March 2027"
    assert tab.text("streak-text") == say("today.keep")
    assert tab.press("close").settle(5000).host.timers == []


def test_back_from_a_daily_deal_returns_to_an_entered_position():
    link = entered(deal(find_rules("klondike3"), 5), blind=False).link
    tab = Tab(link).press("play-day", "seahaven/2027-03-01").settle()
    tab.press("play-day", "freecell/2027-03-01").settle()
    assert tab.reload().settle().press("leave-daily").app.link == link
