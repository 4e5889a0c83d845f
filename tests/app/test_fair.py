"""The coach that does not peek, and the fair plans in the hints of the one that does."""

from itertools import accumulate
from random import Random

import pytest

from haven.app.moves import perform
from haven.engine.deal import deal
from haven.engine.moves import play
from haven.engine.notation import parse_line, parse_move
from haven.engine.position import Position, pile_names
from haven.engine.rules import VARIANTS, find_rules
from haven.i18n.catalogue import say
from tests.support.fair import PLANTED, novice_line, planted_blunder
from tests.support.positions import position, shaped, sketch
from tests.support.tab import OUTSIDE_THE_POOL, Tab, pool_tab
from tests.support.table import shown_piles

HIDING = [rules.id for rules in VARIANTS if not rules.face_up]


def dealt_otherwise(start, line, random):
    """The start with every card that the line never shows in another place."""
    piles, tables = pile_names(start.rules), accumulate(line, play, initial=start)
    shown = {
        card for it in tables for pile in piles for card in it.pile(pile)[it.face_down(pile) :]
    }
    unseen = [card for pile in piles for card in start.pile(pile) if card not in shown]
    swap = dict(zip(unseen, random.sample(unseen, len(unseen))))
    stock, *columns = (
        tuple(swap.get(card, card) for card in cards) for cards in (start.stock, *start.columns)
    )
    return Position(
        start.rules, tuple(columns), start.hidden, (), stock, start.waste, start.foundations
    )


def all_that_shows(tab):
    return vars(tab.shell.view), tab.shell.marks, tab.shell.lit


def seen_when_weighed(tab):
    seen = [all_that_shows(tab.settle())]
    for side in ("own", "plan"):
        seen += [all_that_shows(tab.press("show-side", side)), (shown_piles(tab.app.position),)]
    tab.press("close-viewer").settle()
    return seen


def seen_in_a_game(start, line, **options):
    tab = Tab.showing(start, coach="fair", autoplay="off", guard="on", **options).settle()
    seen = []
    for i, move in enumerate(line):
        if i % 4 == 0:
            seen += [all_that_shows(tab.press("nudge").settle()) for _ in range(3)]
            tab.press("drop-hint")
        if i % 6 == 5:
            perform(tab.press("why-not").app, move)
            seen += seen_when_weighed(tab)
        seen.append(all_that_shows(tab.play([move]).settle()))
        if tab.shows("guard"):
            seen += seen_when_weighed(tab.press("guard-why"))
            tab.press("guard-play-on")
    seen.append(all_that_shows(tab.press("review").settle(5000)))
    for step in range(len(line)):
        seen.append(all_that_shows(tab.press("go-to", step)))
        if tab.shows("viewer-better"):
            tab.press("show-better").settle().press("go-to", 99)
            seen.append((all_that_shows(tab), tab.app.position.hidden))
            tab.press("back-to-review").settle()
    return seen, tab


@pytest.mark.parametrize("worker", [True, False])
@pytest.mark.parametrize("game", HIDING)
def test_the_unseen_cards_change_no_chance_hint_nudge_guard_weighing_or_review(game, worker):
    start, line = deal(find_rules(game), 7), novice_line(game, 7, 12)
    other = dealt_otherwise(start, line, Random(2))
    (ours, tab), (theirs, twin) = (seen_in_a_game(it, line, worker=worker) for it in (start, other))
    assert other != start
    assert ours == theirs
    assert tab.worker.requests == twin.worker.requests
    assert (tab.chance is not None) == worker


def test_the_unseen_cards_change_no_idea_behind_a_mistake():
    start, line = planted_blunder().history.entries[0].position, parse_line(PLANTED)
    other = dealt_otherwise(start, line, Random(2))
    ours, theirs = (seen_in_a_game(it, line, worker=True)[0] for it in (start, other))
    assert other != start
    assert ours == theirs
    for part in ("guard", "weighed-idea"):
        assert any(it[0]["shown"].get(part) for it in ours if len(it) > 2)


def test_the_chance_takes_the_verdicts_place_and_moves():
    tab, line = pool_tab("easthaven", worker=True, coach="fair")
    assert (tab.text("outlook-text"), tab.chance) == ("Thinking…", None)
    chances = {tab.play([move]).settle().chance for move in line[:6]}
    assert len(chances) > 2
    assert tab.text("outlook-text") == f"{tab.chance}% to win"
    assert (tab.attribute("table data-coach"), tab.outlook) == ("fair", "off")
    tab.press("way", "seeing").settle()
    assert (tab.text("outlook-text"), tab.chance) == ("Still winnable", None)


def test_a_loss_that_only_the_hidden_cards_show_is_not_told():
    lost = position("easthaven", "#QS KS | #QC KC | #QD KD | #QH KH | JS | JC | JD", stock="JH")
    tab = Tab.showing(lost, worker=True, coach="fair").settle()
    tab.app.session.notes.learn(0, "unwinnable")
    assert tab.hint() is not None
    assert (tab.chance > 0, tab.shows("trouble")) == (True, False)
    assert tab.press("rewind").status == say("coach.no_rewind")


def test_a_dead_end_is_told_only_once_the_stock_has_been_seen():
    start = sketch("klondike3", "#AS 5S | #AH 5C", stock="9S 9C 9D 9H")
    tab = Tab.showing(start, coach="fair", autoplay="off")
    assert not tab.play("deal").settle().shows("trouble")
    assert tab.app.session.notes.here.stuck
    assert tab.play("deal").settle().shows("trouble")


@pytest.mark.parametrize("way", ["fair", "strict"])
@pytest.mark.parametrize(
    ("game", "table", "dead", "live"),
    [
        ("vegas1", "#AS 5S", "9C 9D 9H", "AC 9D 9H"),
        ("vegas3", "#AS 5S", "9C 2D 9S 9D 9H", "AC 2D 9S 9D 9H"),
        ("pyramid", "0:5S", "9C 9D 9H", "8C 9D 9H"),
        ("tripeaks", "0:5S", "9C 9D 9H", "6C 9D 9H"),
    ],
)
def test_nothing_tells_what_a_limited_stock_still_holds(game, table, dead, live, way):
    def opened(stock):
        waste = "JD" * (game == "tripeaks")
        start = (shaped if find_rules(game).shape else sketch)(
            game, table, stock=stock, waste=waste
        )
        tab = Tab.showing(start, coach=way, autoplay="off").play("deal").settle()
        return tab.press("hint").settle()

    tab, twin = opened(dead), opened(live)
    assert (tab.app.session.notes.here.stuck, twin.app.session.notes.here.stuck) == (True, False)
    assert all_that_shows(tab) == all_that_shows(twin)
    while tab.app.history.hides_cards(tab.app.history.cursor) and tab.app.position.stock:
        assert not tab.shows("trouble")
        tab.play("deal").settle()
    assert tab.shows("trouble")
    assert tab.totals(game)["played"] == (way == "strict")


def test_a_plan_stays_on_show_with_its_chance_while_it_is_followed():
    tab = Tab(f"spider2/{OUTSIDE_THE_POOL}", worker=True, coach="fair").settle()
    while tab.hint() and len(tab.app.mode.advice.plan) < 3:
        tab.play(tab.app.mode.advice.plan).settle()
    plan, reason, chance = tab.app.mode.advice.plan, tab.app.mode.advice.reason, tab.chance
    asked, second = len(tab.worker.requests), tab.text("plan-1")
    tab.play(plan[:1])
    assert (tab.app.mode.hint, tab.text("plan-0"), tab.chance) == (plan[1], second, chance)
    assert (tab.app.mode.advice.reason, len(tab.worker.requests)) == (reason, asked)
    assert not tab.play(plan[1:]).settle().shows("plan")


def test_a_plan_goes_when_it_is_closed_or_undone():
    tab = Tab(f"easthaven/{OUTSIDE_THE_POOL}", worker=True, coach="fair").settle()
    tab.hint()
    assert tab.shows("plan")
    assert (tab.press("drop-hint").shows("plan"), tab.shell.marks) == (False, {})
    tab.play([tab.hint()]).hint()
    assert not tab.press("undo").shows("plan")


@pytest.mark.parametrize("game", ["easthaven", "klondike3"])
def test_fair_hints_never_go_in_circles_with_autoplay_on(game):
    tab, seen = Tab(f"{game}/{OUTSIDE_THE_POOL}", worker=True, coach="fair"), []
    while (move := tab.hint()) and tab.app.mode.advice.plan:
        seen.append(tab.app.position)
        assert seen.count(tab.app.position) <= 2  # The first look through the stock comes round.
        tab.play([move])
    assert len(seen) > 10


@pytest.mark.parametrize("way", ["seeing", "fair"])
def test_a_free_ace_goes_home_before_the_stock_is_looked_through(way):
    tab = Tab("klondike3/745", worker=True, coach=way, autoplay="off").settle()
    assert tab.shows("idea")
    assert (tab.hint(), tab.shows("idea")) == (parse_move("t0>f"), False)


def test_a_followed_plan_keeps_its_goal_and_idea_but_not_facts_that_are_past():
    tab, followed = Tab("easthaven/daily/2026-12-27", worker=True, coach="fair").settle(), 0
    while tab.app.history.cursor < 40 and (move := tab.hint()) and tab.app.mode.advice.plan:
        before = tab.app.mode.advice
        tab.play([move])
        if (onward := getattr(tab.app.mode, "advice", None)) and before.why and before.why.idea:
            followed += 1
            assert (onward.reason, onward.why.idea) == (before.reason, before.why.idea)
            assert tab.text("plan-reason").startswith("Goal: ")
    assert followed > 3


def test_show_me_plays_the_fair_moves():
    tab = Tab(f"easthaven/{OUTSIDE_THE_POOL}", worker=True, coach="fair", autoplay="off").settle()
    first = tab.hint()
    tab.press("show-me").press("answer", "yes").settle(5000)
    assert tab.app.history.entries[1].moves() == [first]
    assert tab.app.history.cursor > 3
    assert tab.worker.asked == []


def test_a_game_that_hides_nothing_has_a_chance_of_all_or_nothing():
    tab, _ = pool_tab("freecell", coach="fair")
    assert (tab.settle().chance, tab.text("outlook-text")) == (100, "100% to win")


def seeing_tab(nth=0):
    tab = pool_tab("easthaven", nth=nth, worker=True)[0]
    tab.app.coach.worker.wake()
    return tab.settle()


def hints_until(tab, found):
    """Follows Seeing's hints. Gives the fair plan of the first position that `found` accepts."""
    while tab.hint():
        note = tab.app.session.notes.here
        if found(note):
            return note.forecast.line
        tab.play([tab.app.mode.hint]).settle()
    return None


def test_seeing_prefers_the_fair_move_where_it_wins_too():
    tab = seeing_tab()
    before = tab.app.session.notes
    fair = hints_until(tab, lambda note: note.outcome == "winnable")
    assert tab.app.mode.advice.plan == fair
    assert "hidden cards" not in tab.text("plan-reason")
    assert tab.play(fair).settle().outlook == "winnable"
    assert tab.win_by_hints().app.session.notes is before


def test_seeing_says_when_only_the_hidden_cards_make_a_move_right():
    tab = seeing_tab(3)  # About one deal in six has such a move. New weights may need another.
    fair = hints_until(tab, lambda _: tab.app.mode.advice and tab.app.mode.advice.peeks)
    assert tab.text("plan-reason").endswith("Only the hidden cards make this right.")
    assert tab.app.mode.hint not in fair
    assert tab.play(fair).settle().outlook == "unwinnable"


def test_a_hint_in_seeing_does_not_wait_for_the_worker_to_start():
    tab, line = pool_tab("easthaven", worker=True, outlook="off")
    assert (tab.settle().hint(), tab.worker.starts) == (line[0], 0)
