"""What the player was shown of a deal outlasts the attempt, and Review says only what is so."""

import re

import pytest

from haven.engine.moves import DEAL, legal_moves
from haven.engine.view import CERTAIN
from haven.i18n.catalogue import say
from haven.i18n.chances import tell_change
from haven.storage.links import Replay
from tests.support.fair import novice_line, planted_blunder
from tests.support.saves import played, stored
from tests.support.tab import MemoryStorage, Tab, pool_deal, pool_tab


def lost_freecell():
    """A pool deal that has been played into a loss, and the line that wins it."""
    for nth in range(20):
        tab, line = pool_tab("freecell", nth=nth, worker=True)
        tab.play(novice_line("freecell", tab.app.start.number)).settle(5000)
        if tab.outlook == "unwinnable":
            return tab, line
    raise AssertionError("the novice wins them all")


def afresh(tab):
    link = tab.app.start.link
    return tab.press("close-viewer").press("new-deal").press("answer", "yes").follow(link)


@pytest.mark.parametrize(("steps", "kind"), [(1, "win.told_before"), (999, "win.practice")])
def test_a_better_plan_is_not_forgotten_with_its_game(steps, kind):
    tab, line = lost_freecell()
    tab.press("review").settle(5000).press("show-better").settle().press("go-to", steps)
    assert afresh(tab.press("back-to-review")).play(line).text("win-kind") == say(kind)
    assert tab.totals("freecell")["clean"] == 0


def test_a_deal_that_was_only_lost_can_be_won_cleanly():
    tab, line = lost_freecell()
    assert afresh(tab).play(line).text("win-kind") == say("win.clean")


def step_through_a_friends_loss(tab):
    friend = played("klondike1", tab.app.start.number, [DEAL, DEAL])
    tab.follow(Replay(friend.start, 9, friend.history).link).press("step", 1)


@pytest.mark.parametrize("through_a_backup", [False, True])
@pytest.mark.parametrize(
    "peek",
    [
        Tab.hint,
        lambda tab: tab.press("share-board").press("close"),
        lambda tab: tab.press("review"),
        step_through_a_friends_loss,
    ],
)
def test_a_deal_that_gave_secrets_away_is_never_strict(peek, through_a_backup):
    tab, line = pool_tab("klondike1")
    link = tab.app.link
    peek(tab)
    tab.press("close-viewer").press("new-deal").press("way", "strict").press("close")
    if through_a_backup:
        tab = Tab("klondike1/999999").restore(tab.back_up())
    assert tab.follow(link).press("open", "coach").shows("coach-late")
    tab.press("close").play(line)
    assert (tab.app.attempt.strict, tab.text("win-kind")) == (False, say("win.told_before"))


def test_a_daily_deal_that_is_being_played_by_its_number_is_not_strict():
    daily = Tab("klondike1/daily").settle().app.start
    tab = Tab(f"klondike1/{daily.number}").play([DEAL]).press("way", "strict")
    assert not tab.press("daily").settle().play([DEAL]).app.attempt.strict


@pytest.mark.parametrize(
    ("start", "end", "cost", "told"),
    [
        (41, 8, 25, "From 41% to 16%, then bad luck: 8%."),
        (41, 36, 25, "From 41% to 16%, then good luck: 36%."),
        (41, 40, 1, "The chance fell from 41% to 40%."),
        (40.6, 32.4, 0, "Bad luck: from 41% to 32%."),
        (41, 44, 0, "Now 44%."),
    ],
)
def test_a_moves_line_adds_up(start, end, cost, told):
    assert tell_change(*(round(it * CERTAIN / 100) for it in (start, end, cost))) == told


def test_the_line_after_a_mistake_names_its_cost():
    tab = Tab(storage=MemoryStorage(stored(planted_blunder())), worker=True, coach="fair")
    fall = tab.press("review").settle().text("mistake-0-cost")
    assert fall in tab.press("step", 1).status
    assert tab.status.endswith(f" {tab.chance}%.")


def test_review_tells_the_coachs_moves_from_the_players():
    tab, line = pool_tab("easthaven", worker=True)
    tab.play(line[:2]).press("show-me").press("answer", "yes").settle(3500).press("close-viewer")
    tab = tab.reload().press("review").settle(5000)
    assert re.fullmatch(
        r"The chance to win went .*\. The coach made 3 of the 5 moves\.", tab.text("viewer-text")
    )
    assert tab.press("go-to", 2).status.startswith("Move 2: ")
    assert tab.press("go-to", 5).status.startswith("Move 5, by the coach: ")

    ((*_, buttons),) = afresh(tab).press("open", "statistics").games("recent")
    assert [command for command, _ in buttons] == ["replay-kept", "review-kept", "play-again"]
    assert "The coach made 3 of the 5" in tab.press(*buttons[1]).settle(5000).text("viewer-text")
    assert tab.press("close-viewer").app.mode.at_play


def test_the_coachs_moves_that_were_taken_back_are_not_in_a_review():
    tab, line = pool_tab("easthaven", worker=True)
    tab.press("show-me").press("answer", "yes").settle(2500).press("restart").play(line[:1])
    assert re.fullmatch(
        r"There was no real [^.]*\.", tab.press("review").settle(5000).text("viewer-text")
    )


def test_a_question_stops_show_me_and_stays_open():
    tab = pool_tab("freecell")[0].press("show-me").press("answer", "yes").settle(2500)
    moves = tab.app.history.cursor
    assert tab.press("new-deal").settle(5000).question
    assert tab.app.history.cursor == moves


def test_closing_par_returns_to_the_review():
    friend = played("easthaven", 7, novice_line("easthaven", 7, 4))
    link = Replay(friend.start, 60, friend.history).link
    tab = Tab("freecell/1", worker=True).follow(link).press("review").settle(5000)
    assert tab.press("watch-par").settle().app.link != link
    assert (tab.press("close-viewer").app.link, tab.shows("graph")) == (link, True)


def into_a_dead_end(tab):
    while tab.settle().attribute("table data-state") != "stuck":
        tab.play([max(legal_moves(tab.app.position), key=lambda move: move.target[0] == "c")])
    return tab


def test_a_dead_end_in_a_face_up_game_offers_review():
    assert "review" in into_a_dead_end(pool_tab("seahaven")[0]).buttons("trouble")


@pytest.mark.parametrize(
    ("steps", "theirs"),
    [(None, r"Your friend won in \d+ moves and 1:00\."), (2, r".* They had 5\d cards left\.")],
)
def test_a_friend_who_loses_gets_a_comparison(steps, theirs):
    number, line = pool_deal("seahaven")
    friend = played("seahaven", number, line[:steps])
    link = Replay(friend.start, 60, friend.history).link
    tab = into_a_dead_end(Tab(link).press("try-the-deal")).reload().settle()
    compared = theirs + r" You have \d+ cards left after \d+ moves\.$"
    assert re.search(compared, tab.text("trouble-text"))
    assert re.search(compared, tab.press("new-deal").question)
    assert "You stopped after" in tab.press("answer", "yes").follow(link).text("viewer-text")
