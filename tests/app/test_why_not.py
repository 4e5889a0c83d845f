"""Why not this?: a move beside the coach's plan, before it is made, after it, and in a review."""

import pytest

from haven.app.moves import perform
from haven.coach.review.luck_and_cost import Turns
from haven.coach.weighing import Side, TurnAround, Weighing
from haven.engine.deal import deal
from haven.engine.moves import DEAL, legal_moves
from haven.engine.notation import parse_move
from haven.engine.rules import find_rules
from haven.engine.view import view_record
from haven.features.why_not.words import finding
from haven.i18n.catalogue import say
from haven.i18n.chances import percent
from haven.i18n.ideas import name_idea, tell_facts
from haven.ideas.why import Why
from haven.storage.history import History
from haven.storage.links import Replay
from tests.support.fair import BLUNDER, HIDING, PLANTED, novice_line, planted_blunder
from tests.support.positions import position
from tests.support.saves import played, stored
from tests.support.short_wins import NUMBER, with_detour, with_losing_move
from tests.support.tab import MemoryStorage, Tab
from tests.support.table import shown_piles

BEFORE_THE_BLUNDER = PLANTED.removesuffix(" deal")


def tab_with(attempt, **options):
    storage = MemoryStorage(stored(attempt, autoplay="off"))
    return Tab(storage=storage, **{"worker": True, "coach": "fair"} | options).settle()


def tried(tab, move):
    assert perform(tab.press("why-not").app, parse_move(move) if isinstance(move, str) else move)
    return tab.settle()


def outlooks(tab):
    return tab.text("side-own-outlook"), tab.text("side-plan-outlook")


def told(tab):
    texts = {name: tab.text("weighed-" + name) for name in ("text", "idea", "why")}
    return texts, outlooks(tab), tab.items("side-own-moves"), tab.items("side-plan-moves")


def test_a_move_is_told_alike_before_it_after_it_and_in_review_whose_figures_it_has():
    before = tried(tab_with(planted_blunder(BEFORE_THE_BLUNDER)), "deal")
    after = tab_with(planted_blunder()).press("why-not").press("why-not-last").settle()
    tab = tab_with(planted_blunder()).press("review").settle()
    review = tab.app.coach.review()
    step, chance = review.step(BLUNDER), review.chances[BLUNDER - 1]
    assert told(before) == told(after) == told(tab.press("why-not").settle())
    assert outlooks(tab) == tuple(f"{percent(it)}% to win" for it in (chance - step.cost, chance))
    assert tab.text("weighed-text") == say("weighed.worse")
    assert tab.text("weighed-idea") == name_idea(step.why.idea)
    assert tab.text("weighed-why") == tell_facts(step.why)
    assert tab.press("close-viewer").settle().shows("viewer-better")


@pytest.mark.parametrize("outlook", ["on", "off"])
def test_a_chance_that_is_not_the_one_that_the_bar_showed_is_explained(outlook):
    tab = tab_with(planted_blunder(BEFORE_THE_BLUNDER), outlook=outlook)
    shown, hint = tab.chance, tab.hint()
    assert not tried(tab, hint).shows("weighed-note")
    tried(tab.press("close-viewer"), "deal")
    assert outlooks(tab)[1] != f"{shown}% to win"
    assert tab.text("weighed-note") == say("weighed.closer_look", percent=shown) * (outlook == "on")


def test_the_outlook_after_a_deal_is_said_to_have_its_luck_in_it():
    tab = Tab("easthaven/1", worker=True, coach="fair").settle().play([DEAL]).settle()
    after = tab.chance
    tab.press("why-not").press("why-not-last").settle()
    own = int(outlooks(tab)[0].removesuffix("% to win"))
    assert own != after
    assert tab.text("weighed-note") == say("weighed.then_luck", start=own, percent=after)


def test_beside_seeings_verdict_a_chance_is_said_to_go_by_the_cards_in_sight():
    tab = tried(Tab("easthaven/1", worker=True).settle(), "deal")
    assert tab.text("weighed-note") == say("weighed.in_sight")


def test_another_move_that_is_tried_in_review_starts_from_reviews_chance():
    tab = tab_with(planted_blunder()).press("review").settle()
    shown = f"{tab.chance}% to win"
    tried(tab.press("why-not").settle(), "t1>f")
    assert (outlooks(tab), tab.shows("weighed-note")) == ((shown, shown), False)


def test_each_side_shows_where_it_leads_and_no_card_turns_or_game_changes():
    tab = tab_with(planted_blunder(BEFORE_THE_BLUNDER))
    table, steps = tab.app.position, tab.app.history.packed()
    assert tried(tab, "deal").shell.lit
    assert tab.press("show-side", "own").app.position == table
    assert tab.status.endswith(say("weighed.then_deal"))
    end = tab.press("show-side", "plan").app.position
    assert (end != table, end.hidden, end.stock, tab.shell.lit) == (
        True, table.hidden, table.stock, {},
    )  # fmt: skip
    assert tab.press("step", "-1").status.startswith("Next: ")
    assert tab.press("show-side").app.position == table
    tab.press("close-viewer")
    assert (tab.app.history.packed(), tab.app.attempt.help) == (steps, ["hint"])


def test_the_coachs_own_move_is_said_to_be_and_another_can_be_tried():
    tab = tab_with(planted_blunder(BEFORE_THE_BLUNDER))
    hint = tab.hint()
    own, plan = outlooks(tried(tab, hint))
    assert (tab.text("weighed-text"), own, tab.shows("weighed-why")) == (
        say("weighed.same"), plan, False,
    )  # fmt: skip
    assert perform(tab.press("why-not-another").app, parse_move("deal"))
    assert tab.settle().text("weighed-text") == say("weighed.worse")


def test_a_move_that_is_as_good_is_said_to_be():
    start = position("freecell", "AS KH | AH KS | " + " | ".join(
        " ".join(rank + suit for rank in "QJT98765432") for suit in "SH"
    ))  # fmt: skip
    tab = Tab.showing(start, worker=True).settle()
    other = "t1>c0" if tab.hint().source == "t0" else "t0>c0"
    assert tried(tab, other).text("weighed-text") == say("weighed.as_good")
    assert outlooks(tab) == ("Wins in 1 move", "Wins in 1 move")


@pytest.mark.parametrize(("chance", "key"), [(5600, "a_little_worse"), (4000, "worse")])
def test_a_small_difference_is_called_one(chance, key):
    weighing = Weighing(Side([DEAL], chance), Side([parse_move("t0>f")], 5700), Why("", []))
    assert finding(weighing) == say("weighed." + key)


def test_an_illegal_move_is_refused_and_costs_no_help():
    tab = tab_with(planted_blunder(BEFORE_THE_BLUNDER)).press("why-not")
    assert not perform(tab.app, parse_move("t5>t6"))
    assert tab.status.startswith("The nine of diamonds cannot go")
    assert tab.press("close-viewer").app.attempt.help == []


def test_without_the_worker_it_says_so_and_costs_no_help():
    tab = tried(tab_with(planted_blunder(BEFORE_THE_BLUNDER), worker=False), "deal")
    assert (tab.text("weighed-text"), tab.shows("weighed-sides")) == (
        say("weighed.no_coach"),
        False,
    )
    assert tab.app.attempt.help == []


def test_an_answer_that_is_not_waited_for_is_dropped():
    tab = tab_with(planted_blunder()).press("why-not").press("why-not-last")
    assert (tab.press("close-viewer").settle().shows("weighed"), tab.app.attempt.help) == (
        False,
        [],
    )


def test_strict_has_none_and_ends_one_that_is_open():
    tab = Tab("easthaven/1", worker=True, coach="strict").press("why-not")
    assert (tab.shows("weighed"), tab.status) == (False, say("play.strict"))
    tab.press("way", "fair").press("why-not")
    assert tab.shows("weighed")
    assert not tab.press("way", "strict").shows("weighed")


def test_a_friends_move_is_weighed_from_their_review_and_is_no_help_with_ones_own_game():
    friend = played("seahaven", NUMBER, with_losing_move()[0] + [with_losing_move()[1]])
    tab = Tab("freecell/1", worker=True).follow(Replay(friend.start, 60, friend.history).link)
    tab.press("review").settle().press("why-not").settle()
    assert tab.text("weighed-text") == say("weighed.loses")
    assert outlooks(tab)[0] == say("outlook.unwinnable")
    assert (tab.press("close-viewer").shows("viewer-try"), tab.app.attempt.help) == (True, [])


def test_wasted_moves_are_those_that_the_review_charges():
    line = [move for part in with_detour() for move in part]
    tab = Tab(f"seahaven/{NUMBER}", worker=True, autoplay="off").play(line).press("review").settle()
    step = tab.app.coach.review().step(tab.app.mode.index + 1)
    tab.press("why-not").settle()
    assert tab.text("weighed-text") == say("weighed.longer", count=step.wasted)
    assert tab.text("weighed-why") == tell_facts(step.why)
    assert shown_piles(tab.press("show-side", "own").app.position) != shown_piles(
        tab.press("show-side", "plan").app.position
    )


def test_in_a_game_that_is_lost_no_move_is_blamed():
    before, move = with_losing_move()
    tab = Tab(f"seahaven/{NUMBER}", worker=True, autoplay="off").play([*before, move]).settle()
    tried(tab, legal_moves(tab.app.position)[0])
    assert (tab.text("weighed-text"), tab.enables("side-plan")) == (say("weighed.lost"), False)


@pytest.mark.parametrize("game", HIDING)
def test_a_step_is_judged_in_the_very_turn_that_a_review_cuts(game):
    history = History(deal(find_rules(game), 3))
    for move in novice_line(game, 3, 50):
        history.act(move, with_autoplay=False)
    turns, places = Turns(history.entries[0].position), []
    for entry in history.entries[1:]:
        places.append((turns.unfinished, len(turns.unfinished[1])))
        turns.add(*entry.moves())
    for index, (turn, at) in enumerate(places):
        found = TurnAround(history, index)
        assert (found.record(), found.steps[index + 1]) == (view_record(*turn), at)
