"""Review in the games that hide nothing: waste, the losing move, and the better win."""

import re

import pytest

from haven.coach.review.lengths import Lengths
from haven.engine.moves import legal_moves, replay
from haven.engine.notation import parse_line
from haven.i18n.catalogue import say
from haven.i18n.ideas import name_idea, tell_facts
from haven.solver.solve import solve
from haven.storage.links import Replay
from tests.support.entering import entered
from tests.support.saves import played
from tests.support.short_wins import (
    NUMBER,
    START,
    can_get_home,
    lifts,
    shortest_win,
    with_detour,
    with_losing_move,
)
from tests.support.tab import Tab

LINK = f"seahaven/{NUMBER}"


def detoured(link=LINK, **settings):
    before, detour, rest = with_detour()
    tab = Tab(link, worker=True, autoplay="off", **settings).settle()
    return tab.play(before + detour + rest).settle().press("review").settle()


def lost(**settings):
    before, move = with_losing_move()
    tab = Tab(LINK, worker=True, autoplay="off", **settings).play([*before, move]).settle()
    return tab.press("end-game").press("answer", "yes") if settings else tab.press("review")


def assert_shows_the_detour(tab):
    made, par = lifts(with_detour()[0]), lifts(shortest_win())
    assert tab.text("viewer-text") == say("lengths.won", count=par + 3, shortest=par)
    assert (tab.text("mistake-0-move"), tab.text("mistake-0-cost"), tab.shows("mistake-1")) == (
        f"Moves {made + 1}–{made + 3}",
        "3 wasted",
        False,
    )
    assert (tab.text("moves"), tab.attribute("table data-par")) == (str(made), str(par))
    assert re.fullmatch(rf"Move {made + 1}: .*\. That wastes (a move|2 moves)\.", tab.status)


@pytest.mark.parametrize("way", ["seeing", "fair", "strict"])
def test_a_detour_is_the_waste_of_a_won_game(way):
    assert_shows_the_detour(detoured(coach=way))


def test_an_entered_position_and_a_replay_are_reviewed_alike():
    assert_shows_the_detour(detoured(entered(START).link))
    friend = played("seahaven", NUMBER, [move for part in with_detour() for move in part])
    tab = Tab(Replay(friend.start, 60, friend.history).link, worker=True).settle()
    assert_shows_the_detour(tab.press("review").settle())


def test_every_step_has_a_grade_and_the_graph_ends_at_no_moves():
    tab, (before, detour, rest) = detoured(), with_detour()
    for at, move in enumerate(before + detour + rest):
        status = tab.press("go-to", at).status
        if at - len(before) in range(3):
            assert "Best." not in status
        else:
            assert re.search("Fine" if move.target == "f" else "Best|Well found", status)
        assert tab.app.mode.hint == move
    assert tab.attribute("graph-line d").endswith("L1000 100")
    assert tab.attribute("graph-drops d")


def test_the_shortest_win_wastes_nothing():
    tab = Tab(LINK, worker=True, autoplay="off").play(shortest_win()).press("review").settle()
    assert tab.text("viewer-text") == say("lengths.won_short", count=lifts(shortest_win()))
    assert (tab.shows("mistake-0"), tab.buttons("viewer")) == (
        False,
        {"why-not", "resume", "close"},
    )


@pytest.mark.parametrize("settings", [{}, {"coach": "strict"}], ids=["seeing", "strict"])
def test_a_losing_move_is_named_with_a_true_reason(settings):
    (before, move), tab = with_losing_move(), lost(**settings).settle()
    assert re.fullmatch(
        rf"Move {lifts(before) + 1} lost the game: .* to a free cell\.", tab.text("viewer-text")
    )
    why = tab.app.mode.why
    assert tab.text("finding-text") == tell_facts(why)
    assert tab.text("mistake-0-name") == tab.text("finding-idea") == name_idea(why.idea)
    assert not can_get_home(
        replay(START, [*before, move]), dict(why.facts)["fact.stranded"]["card"]
    )
    assert (tab.text("mistake-0-cost"), tab.app.mode.hint) == ("Lost the game", move)
    assert "That loses the game." in tab.status


def test_the_better_win_is_stepped_through_by_goals():
    tab, left = detoured().press("show-better").settle(), lifts(with_detour()[2])
    assert tab.text("viewer-text") == say("lesson.whole_win", count=left)
    assert re.fullmatch(r"Stage 1 of \d+: .* \(\d\smoves?\)\.", tab.text("stage"))
    assert tab.app.mode.history.last == left
    assert tab.press("go-to", 999).app.position.is_won()
    assert tab.text("moves") == str(lifts(shortest_win()))


def test_a_try_after_waste_is_judged_by_its_length():
    tab, (before, detour, _) = detoured().press("find-better"), with_detour()
    assert tab.text("viewer-text") == say("lesson.find_short")
    assert tab.app.mode.try_move(detour[0])
    assert tab.settle().text("viewer-text") == say("lesson.longer")
    assert (tab.app.position, tab.app.mode.hint) == (replay(START, before), detour[0])
    assert tab.text("finding-text") == tell_facts(tab.app.mode.why)
    assert tab.app.mode.try_move(shortest_win()[len(before)])
    assert tab.settle().text("viewer-text").startswith(say("lesson.short"))


def test_a_try_after_a_loss_must_only_keep_the_win():
    tab, (before, move) = lost().settle().press("find-better"), with_losing_move()
    assert tab.app.mode.try_move(move)
    assert tab.settle().text("viewer-text") == say("grade.losing")
    assert "fact.stranded" in dict(tab.app.mode.why.facts)
    assert tab.press("find-better").app.mode.try_move(shortest_win()[len(before)])
    assert tab.settle().text("viewer-text").startswith(say("lesson.wins"))
    assert tab.press("back-to-review").press("close-viewer").app.history.last == len(before) + 1


def test_a_narrow_place_that_was_passed_is_praised():
    start = played("seahaven", 900_003).history.position
    line = solve(start, shortest=True).line[:12]
    tab = Tab("seahaven/900003", worker=True, autoplay="off").play(line).press("review").settle()
    tab.press("go-to", tab.attribute("praise data-value"))
    kept, legal = map(int, re.search(r"Well found: only (\d+) of (\d+) moves", tab.status).groups())
    here = tab.app.position
    tables = [replay(here, [move]) for move in legal_moves(here) if move.target[:1] != "c"]
    first_cell = f"c{here.cells.index(0)}"
    tables += [replay(here, [move]) for move in legal_moves(here) if move.target == first_cell]
    assert (kept, legal) == (sum(bool(solve(each).line) for each in tables), len(tables))


def test_without_the_worker_it_says_only_what_is_known():
    tab = Tab(LINK, autoplay="off").play(shortest_win()).press("review").settle()
    assert tab.text("viewer-text") == say("finding.won") + " " + say("lengths.unfinished")
    assert not tab.shows("graph")


def test_a_review_that_is_cancelled_says_so():
    tab = Tab(LINK, worker=True, autoplay="off").play(shortest_win()).settle().press("review")
    assert tab.press("cancel-search").settle().text("viewer-text").endswith("was not finished.")


def test_a_try_that_is_left_is_not_judged():
    tab = detoured().press("find-better")
    asked = len(tab.worker.requests)
    assert tab.app.mode.try_move(with_detour()[1][0])
    tab.press("back-to-review").press("close-viewer").follow("seahaven/1").settle()
    assert [it["ask"] for it in tab.worker.requests[asked:]].count("study") == 1
    assert (tab.app.link, tab.app.par().moves) == ("seahaven/1", 16)


@pytest.mark.parametrize("autoplay", ["on", "off"])
@pytest.mark.parametrize("link", ["freecell/5", "bakers/13", "freecell2/900001"])
def test_hints_make_par_and_are_not_blamed(link, autoplay):
    tab = Tab(link, worker=True, autoplay=autoplay).settle().win_by_hints()
    par = tab.app.par().moves
    assert tab.press("review").settle().text("viewer-text") == say("lengths.won_short", count=par)


def test_a_replay_of_a_pool_deal_is_measured_by_its_par():
    friend = Tab("freecell/5", worker=True).settle().win_by_hints().app
    tab = Tab(Replay(friend.start, 60, friend.history).link, worker=True).press("review").settle()
    assert tab.text("viewer-text") == say("lengths.won_short", count=friend.par().moves)


def test_the_better_plan_passes_as_a_try():
    start = played("bakers", 15).history.position
    opening = parse_line("t0>f t2>c0 t2>c1 t2>c2 t2>f t3>c3 t2>t5 t2>t5 t2>f c1>t2")
    line = opening + solve(replay(start, opening)).line
    tab = Tab("bakers/15", worker=True, autoplay="off").settle().play(line).press("review").settle()
    for step in tab.app.coach.review().mistakes:
        move = tab.press("go-to", step - 1).press("show-better").settle().app.mode.hint
        assert tab.press("find-better").app.mode.try_move(move)
        assert tab.settle().text("viewer-text").startswith(("Yes!", say("lesson.go_on_win")))
        tab.press("back-to-review")


def test_short_detours_that_miss_one_idea_are_one_lesson():
    tab = Tab("freecell/1", worker=True).play("t0>c0 t1>c1 t2>c2").press("review").settle()
    review, why = tab.app.coach.review(), ["cells-are-for-passing", [], []]
    answer = {"to_go": [30, 30, 29, 30], "whys": [[0, why], [2, why]]}
    review.lengths = Lengths(review.history, answer)
    assert tab.press("pick-lesson", 0).status == "Move 1: slip 1 of 2. Together they waste 3 moves."
    listed = [tab.text("mistake-0-" + part) for part in ("name", "move", "cost")]
    assert listed == [name_idea(why[0]), "2 small slips", "3 wasted"]
    assert (tab.shows("mistake-1"), tab.attribute("viewer-slip data-value")) == (False, "2")
