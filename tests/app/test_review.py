"""Review: its graph and mistakes, the lessons at each, par, and what it keeps for Progress."""

import re

import pytest

from haven.engine.notation import parse_move
from haven.engine.rules import VARIANTS
from haven.features.play.taps import choose_pile, drop, send, tap
from haven.i18n.catalogue import say, short_card
from haven.i18n.chances import points
from haven.i18n.ideas import name_idea, tell_facts, tell_rule, tell_why
from haven.storage.links import Replay
from tests.support.fair import (
    BLUNDER,
    LONG_PLAN,
    PLANTED,
    SLIPS,
    WELL_FOUND,
    novice_line,
    planted_blunder,
)
from tests.support.positions import shaped
from tests.support.saves import played, stored
from tests.support.tab import MemoryStorage, Tab, pool_deal

IDEA = name_idea("turn-before-dealing")


def tab_with(attempt, **options):
    storage = MemoryStorage(stored(attempt, autoplay="off"))
    return Tab(storage=storage, **{"worker": True} | options)


@pytest.fixture
def reviewed():
    return tab_with(planted_blunder(), coach="fair").press("review").settle()


def test_it_opens_before_the_costliest_mistake_and_sums_up(reviewed):
    tab = reviewed
    assert (tab.text("mistake-0-move"), tab.shows("mistake-1")) == (f"Move {BLUNDER}", False)
    told = re.fullmatch(r"Move 5 \(Deal\) took the chance from (\d+)% to (\d+)%\.", tab.status)
    assert (tab.app.mode.index, tab.shell.marks) == (BLUNDER - 1, {"s": ("hinted", 1)})
    assert tab.text("viewer-text") == say("opening.lesson_plain", number=BLUNDER, idea=IDEA)
    assert tab.text("mistake-0-cost") == f"{tab.chance}% to {told[2]}%"
    assert int(told[1]) - int(told[2]) > 10
    assert tab.attribute("table data-marks") == "mistake"
    assert tab.attribute("graph-mistakes d").startswith("M800 ")


def test_a_mistake_has_a_name_a_reason_and_its_cards_lit(reviewed):
    tab, why = reviewed, reviewed.app.mode.why
    assert tab.text("mistake-0-name") == tab.text("finding-idea") == IDEA
    assert tab.attribute("finding-idea href") == "learn/easthaven.html#turn-before-dealing"
    assert tab.text("finding-text") == tell_facts(why)
    assert tab.text("finding-spoken") == "Deal from the stock. " + tell_why(why, spoken=True)
    lit = [short_card(tab.app.position.pile(pile)[at]) for pile, at in why.places]
    assert lit
    assert all(card in tab.text("finding-text") for card in lit)
    tab.press("step", -1)
    assert (tab.shows("finding"), tab.text("finding-spoken"), tab.app.mode.why) == (False, "", None)


def test_small_slips_of_one_kind_are_one_lesson_to_step_through():
    tab = tab_with(played("easthaven", *SLIPS), coach="fair").press("review").settle()
    assert tab.text("viewer-text") == say("opening.slips_plain", count=2, idea=IDEA)
    assert (tab.text("mistake-0-name"), tab.text("mistake-0-move")) == (IDEA, "2 small slips")
    assert not tab.shows("mistake-1")
    review = tab.app.coach.review()
    toll = f"about {round((review.step(1).cost + review.step(3).cost) / 100)} wins in 100 games"
    for number, place, button in ((1, 1, "Next slip"), (3, 2, "First slip")):
        assert tab.status == f"Move {number}: slip {place} of 2. Together they cost {toll}."
        assert tab.app.mode.why is review.step(number).why
        assert tab.press("show-better").settle().app.mode.hint == review.step(number).better[0]
        tap(tab.press("find-better").app, "s", 1)
        assert tab.settle().status == say("lesson.taken_back")
        assert tab.press("back-to-review").settle().text("viewer-slip") == button
        tab.press("pick-lesson", tab.attribute("viewer-slip data-value"))
    assert tab.app.mode.index == 0


def test_a_hard_plan_that_was_found_is_praised_and_the_obvious_one_is_a_mistake():
    number, before, found = WELL_FOUND
    tab = tab_with(played("easthaven", number, f"{before} {found}")).press("review").settle()
    step = len(before.split()) + 1
    assert tab.text("praise-move") == f"Move {step}"
    tab.press("go-to", tab.attribute("praise data-value"))
    told = re.fullmatch(
        r"Well found! The obvious play \(.*, Deal\) .* from (\d+% to \d+%)\.",
        tab.text("finding-text"),
    )
    assert tab.app.mode.hint == parse_move(found.split()[0])
    obvious = " ".join(map(str, tab.app.coach.review().traps[step][0]))
    other = tab_with(played("easthaven", number, f"{before} {obvious}")).press("review").settle()
    assert (other.text("mistake-0-cost"), other.shows("praise")) == (told[1], False)


def test_it_fills_in_as_it_computes():
    tab, lines = tab_with(planted_blunder()).settle().press("review"), set()
    while tab.shows("viewer-search"):
        tab.settle(5)
        lines.add(tab.attribute("graph-line d") if tab.shows("graph") else "")
    assert len(lines) > 4


def test_the_verdicts_wait_for_the_end_of_a_fair_game(reviewed):
    def verdicts(tab):
        return tab.shell.view.styles["span-unknown"] != f"flex-grow:{BLUNDER + 1}"

    assert (verdicts(reviewed), reviewed.worker.asked) == (False, [])
    assert reviewed.text("par-result") == "At the end"
    reviewed.press("watch-par").press("answer", "yes").settle()
    assert verdicts(reviewed)
    assert reviewed.text("par-result") in ("Coach won", "Coach lost")
    assert reviewed.totals("easthaven")["played"] == 1


def test_the_better_plan_is_stepped_through_and_turns_no_card(reviewed):
    tab, before = reviewed, reviewed.app.position
    why = tab.app.mode.why
    assert tab.press("show-better").settle().app.mode.why is why
    assert tab.text("finding-text") == tell_facts(why)
    assert tab.status.startswith("Next: ")
    assert tab.shell.marks
    tab.press("go-to", 99)
    assert tab.app.position != before
    assert (tab.shows("finding"), tab.app.mode.why) == (False, None)
    assert (tab.app.position.hidden, tab.app.position.stock) == (before.hidden, before.stock)
    assert tab.press("back-to-review").app.position == before
    assert tab.press("close-viewer").app.history.packed() == planted_blunder().history.packed()


def test_a_long_plan_comes_in_stages_each_with_its_aim():
    tab = Tab(LONG_PLAN, worker=True).press("review").settle()
    tab.press("pick-lesson", tab.attribute("mistake-1 data-value")).press("show-better").settle()
    stages = [tab.press("go-to", at).text("stage") for at in range(tab.app.mode.history.last)]
    assert stages == sorted(stages)
    assert [it.partition(":")[0] for it in dict.fromkeys(stages)] == [
        "Stage 1 of 2",
        "Stage 2 of 2",
    ]
    assert stages[0].endswith("Build a run of 7 cards in column 2.")


def test_a_try_starts_from_the_idea_and_a_failed_one_is_told_why(reviewed):
    before, reason = reviewed.app.position, reviewed.text("finding-text")
    tab = reviewed.press("find-better")
    assert (tab.text("finding-idea"), tab.app.mode.why) == (IDEA, None)
    assert tab.text("finding-text") == tell_rule("turn-before-dealing")
    tap(tab.app, "s", 1)
    assert re.fullmatch(r"That would take .* from \d+% to \d+%\.", tab.settle().text("viewer-text"))
    assert (tab.text("finding-text"), tab.app.position) == (reason, before)
    assert (tab.shell.marks, tab.attribute("table data-marks")) == ({"s": ("hinted", 1)}, "mistake")
    send(tab.app, "t1", 1)
    assert tab.settle().text("viewer-text").startswith(say("lesson.found"))
    assert (tab.text("finding-text"), tab.app.mode.why) == (reason, None)


def test_a_try_is_judged_and_changes_no_game(reviewed):
    tab = reviewed.press("find-better")
    assert (tab.text("viewer-text"), tab.shell.marks) == (say("lesson.find"), {})
    drop(tab.app, "t5", 1, "t6")
    assert tab.status.startswith("The nine of diamonds cannot go")
    tap(tab.app, "t1", 1)
    tap(tab.app, "f2", 0)
    assert tab.settle().text("viewer-text").startswith(say("lesson.found"))
    choose_pile(tab.app, "t2")
    assert (tab.app.mode.selection, tab.shell.marks) == (None, {})
    assert tab.press("undo").status == say("play.only_looking")
    assert tab.reload().app.history.packed() == planted_blunder().history.packed()


@pytest.mark.parametrize(
    ("start", "mistake", "taps"),
    [
        (shaped("tripeaks", "0:#8C 3:7C", stock="2D", waste="6D"), "deal", "t3"),
        (shaped("pyramid", "0:QC 1:6C", stock="AD 2H 7S", waste="6D"), "s+w>f", "t1 s"),
    ],
    ids=["tripeaks", "pyramid"],
)
def test_a_lesson_in_a_game_of_places_shows_no_new_card(start, mistake, taps):
    def secrets():
        return sum(tab.app.position.hidden), tab.app.position.stock

    tab = Tab.showing(start, worker=True, coach="fair")
    before = secrets()
    assert tab.play(mistake).press("review").settle().text("mistake-0-move") == "Move 1"
    tab.press("show-better").settle().press("go-to", 99)
    assert secrets() == before
    tab.press("find-better")
    for pile in taps.split():
        tap(tab.app, pile, 1)
    assert tab.settle().text("viewer-text").startswith(say("lesson.found"))
    assert secrets() == before


@pytest.mark.parametrize("game", [rules.id for rules in VARIANTS])
def test_a_link_replays_a_win_in_words_to_its_end(game):
    friend = played(game, *pool_deal(game))
    tab = Tab(Replay(friend.start, 60, friend.history).link).settle()
    for step in range(friend.history.last, 0, -7):
        opening = f"([Mm]ove {friend.history.moves_at(step)}|Before the first move): "
        assert re.match("(After )?" + opening, tab.press("go-to", step).status)
        assert tab.app.position == friend.history.entries[step].position


def test_in_an_open_game_the_winning_line_is_stepped_through():
    tab = tab_with(played("freecell", 900_002, novice_line("freecell", 900_002)))
    tab.press("review").settle()
    assert re.match(r"Move \d+ lost the game", tab.text("viewer-text"))
    assert tab.buttons("viewer") == {"better", "find", "why-not", "resume", "close"}
    assert tab.press("show-better").settle().press("go-to", 999).app.position.is_won()
    assert (tab.shows("win"), tab.totals("freecell")["played"]) == (False, 0)


def test_a_replay_is_reviewed_without_touching_the_players_game():
    friend = played("easthaven", 7, novice_line("easthaven", 7, 8))
    link = Replay(friend.start, 60, friend.history).link
    tab = tab_with(played("freecell", 1, "t0>c0")).follow(link).press("review").settle()
    assert tab.text("viewer-text").startswith("There was no real mistake")
    assert (tab.app.link, "resume" in tab.buttons("viewer")) == (link, False)
    assert (tab.press("close-viewer").app.link, tab.shows("viewer-review")) == (link, True)
    tab.press("close-viewer").settle()
    assert (tab.app.link, tab.outlook, tab.app.attempt.help) == ("freecell/1", "winnable", [])
    assert tab.press("open", "statistics").press("statistics-of", "easthaven").text(
        "mistakes-text"
    ) == say("progress.no_reviews", count=0)


def test_par_can_be_watched_and_a_win_makes_the_deal_practice():
    tab = tab_with(played("easthaven", 2, "deal")).press("end-game").press("answer", "yes").settle()
    won = tab.text("par-result") == "Coach won"
    assert "without peeking" in tab.press("watch-par").settle().text("viewer-text").lower()
    assert tab.press("go-to", 999).app.position.is_won() == won
    assert tab.press("try-the-deal").settle().app.attempt.practice == won
    assert tab.app.attempt.rival == []


def test_without_the_worker_no_move_is_blamed():
    tab = tab_with(planted_blunder(), worker=False).press("review").settle()
    assert tab.text("viewer-text").startswith(say("review.no_chances"))
    assert (tab.shows("graph"), tab.buttons("viewer")) == (False, {"why-not", "resume", "close"})


def test_a_review_goes_on_when_the_worker_comes_or_the_way_changes():
    tab = tab_with(planted_blunder(), worker=False, coach="fair").press("review").settle()
    tab.worker.works = True
    assert IDEA in tab.press("allow-download").settle().text("viewer-text")
    assert tab.press("way", "seeing").settle().outlook in ("winnable", "unwinnable")


def test_par_waits_for_the_result_even_before_the_first_move():
    tab = Tab("easthaven/2", worker=True, coach="fair").press("review").settle()
    assert (tab.shows("graph"), tab.shows("par")) == (True, False)
    assert "par" not in [request["ask"] for request in tab.worker.requests]


def test_a_reviewed_game_is_plotted_once_and_survives_a_merge(reviewed):
    tab, cost = reviewed, points(reviewed.app.coach.review().step(BLUNDER).cost)
    tab.press("close-viewer").press("review").settle().press("close-viewer")
    assert f" {cost}" in tab.press("open", "statistics").text("mistakes-text")
    other = tab_with(played("easthaven", 7, "deal"))
    other.app.attempt.id = "other"
    other.press("review").settle().press("close-viewer")
    backup = tab.press("close").back_up()
    other.restore(backup).restore(backup).press("open", "statistics")
    assert len(other.items("mistakes-chart")) == 2


def test_another_tabs_move_ends_the_review(reviewed):
    reviewed.press("show-better").settle()
    reviewed.reload().press("undo").play([parse_move("t1>f")])
    reviewed.set_visible(False).set_visible(True)
    assert (not reviewed.app.mode.at_play, reviewed.app.history.last) == (
        False,
        len(PLANTED.split()),
    )
