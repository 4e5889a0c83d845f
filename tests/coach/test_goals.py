"""Lines cut into goals, and the hints that follow them."""

from itertools import islice
from random import Random

import pytest

from haven.coach.hints.fair import advise_plan
from haven.coach.hints.goals import MOST, as_goals, first_goal
from haven.coach.hints.line_advice import advise_goal, advise_line, advise_onward
from haven.coach.notes import Choice
from haven.coach.views import view_at
from haven.engine.autoplay import is_safe
from haven.engine.deal import deal
from haven.engine.moves import legal_moves, play, replay
from haven.engine.notation import parse_line, parse_move
from haven.engine.plan import Aim, advance, finish, make_plan
from haven.engine.rules import VARIANTS
from haven.engine.runs import single_moves
from haven.engine.steps import as_steps, count_moves, rest_of_plan
from haven.engine.view import View, shows_a_card
from haven.i18n.goals import tell_goal, tell_reason
from haven.i18n.shorthand import abridge
from haven.pools.hint_check import play_by_hints
from haven.storage.history import History
from tests.support.aims import is_reached, shown_cards
from tests.support.interpreters import run_python
from tests.support.positions import position, shaped, sketch
from tests.support.saves import pool_lines

every_variant = pytest.mark.parametrize("rules", VARIANTS, ids=repr)


def told(start, line):
    goals = finish(as_goals(start, parse_line(line)))
    return [tell_goal(it.reason, it.moves).replace("\xa0", " ") for it in goals]


def checked_goals(start, line):
    goals, at = finish(as_goals(start, line)), start
    for goal in goals:
        moves = [move for step in goal.steps for move in step.moves]
        assert is_reached(goal.reason, at, moves), f"{moves}: {tell_goal(goal.reason)}"
        own = [it for it in goal.steps if not (it.move.target == "f" and is_safe_step(it))]
        assert len(own) <= MOST or {move.target for move in moves} == {"f"}
        at = replay(at, moves)
    assert at == replay(start, line)
    if start.rules.cells:
        assert sum(goal.moves for goal in goals) == finish(count_moves(start, line))
    return goals


def is_safe_step(step):
    return not step.before.rules.shape and is_safe(step.before, step.card)


@every_variant
def test_the_goals_of_a_win_are_true_short_and_few(rules):
    goals = []
    for number, line in islice(pool_lines(rules.id), 12):
        goals += checked_goals(deal(rules, number), line)
    assert len({goal.reason[0] for goal in goals}) >= 4
    assert 5 * sum(len(goal.steps) == 1 for goal in goals) < len(goals)


@every_variant
def test_the_goals_of_aimless_lines_are_true_on_a_table_and_on_its_view(rules):
    random, count = Random(rules.id), 0
    for number, stored in islice(pool_lines(rules.id), 25):
        start = replay(deal(rules, number), stored[: random.randrange(len(stored))])
        for table in (start, View(start).table):
            line, end = [], table
            while len(line) < 20 and not (end.is_won() or shows_a_card(end)) and legal_moves(end):
                line.append(random.choice(legal_moves(end)))
                end = play(end, line[-1])
            count += len(checked_goals(table, line))
    assert count > 40


@pytest.mark.parametrize(
    ("start", "line", "goals"),
    [
        (
            sketch("seahaven", "AC 9H 4D 7S | 8S"),
            "t0>t1 t0>c0 t0>c1 t0>f",
            ["Free the ace of clubs (3 moves)"],
        ),
        (
            sketch("seahaven", "5C KH | 3D | 4D | 9H 7S"),
            "t3>c0 t3>c1 t0>t3",
            ["Empty column 4 for the king of hearts (3 moves)"],
        ),
        (
            position("freecell", "JS KS | QS"),
            "t0>c0 t0>f t1>f c0>f",
            ["Free the jack of spades (1 move)", "Send the rest home"],
        ),
        (
            sketch("freecell", "AC 8H 7S 6D | 9S"),
            "t0>c0 t0>c1 t0>t1 c1>t1 c0>t1 t0>f",
            ["Free the ace of clubs (1 move)"],
        ),
        (
            sketch("klondike1", "9S | #2C #3C 8H | 4D"),
            "t1>t0 t1>t2",
            ["Turn 2 cards in column 2"],
        ),
        (
            sketch("easthaven", "9S | 2C 8H | 4D | 4H | 5D | 5H | 6D", stock="KS"),
            "t1>t0 deal",
            ["Get ready, then deal"],
        ),
        (shaped("tripeaks", "0:6C 2:9D", waste="7H"), "t0>w", ["Clear the left peak"]),
        (shaped("pyramid", "0:2H 22:6C 25:7C"), "t22+t25>f", ["Clear the bottom row"]),
    ],
)
def test_goals_in_words(start, line, goals):
    assert told(start, line) == goals


def test_the_first_goal_is_found_without_playing_the_whole_line():
    line = parse_line("t0>c0 t0>f" + " c0>t2 t2>c0" * MOST + " t9>f")
    assert first_goal(sketch("freecell", "AC 9H"), line).reason[0] == "goal.free"


@every_variant
def test_a_hint_tells_a_true_goal_and_names_only_cards_that_have_been_seen(rules):
    for number, line in islice(pool_lines(rules.id), 4):
        history = History(deal(rules, number))
        plan = finish(make_plan(history.position, line))
        while plan:
            start, knows = history.position, history.has_seen_stock(history.cursor)
            advice = advise_line(start, plan, knows_stock=knows)
            seen = {it & 63 for it in shown_cards(start) | set(start.stock * knows)}
            named = {it & 63 for name, it in advice.reason[1].items() if name.endswith("card")}
            assert named <= seen
            covered = [aim.move for aim in plan[: advice.reach]]
            table = view_at(history, history.cursor).table if start.has_secrets() else start
            assert is_reached(advice.reason, table, covered)
            for move in advice.plan:
                assert history.position.hidden == start.hidden or not move.target
                before = history.position
                history.act(move, with_autoplay=False)
                handed_on = advance(plan, history.entry.moves())
                plan = rest_of_plan(plan, before, history.position) or handed_on or ()
        assert history.position.is_won()


@pytest.mark.parametrize("autoplay", [False, True])
@pytest.mark.parametrize("rules", [it for it in VARIANTS if it.cells], ids=repr)
def test_a_player_who_follows_hints_makes_no_more_moves_than_the_line_counts(rules, autoplay):
    for number, line in islice(pool_lines(rules.id), 6):
        history = play_by_hints(rules, number, line, autoplay=autoplay)
        assert history.position.is_won()
        assert history.moves_at(history.last) <= finish(count_moves(deal(rules, number), line))


def test_a_run_is_one_hint_even_if_a_card_goes_home_while_it_is_on_its_way():
    start = sketch("freecell", "AC 8H 7S 6D | 9S")
    line = parse_line("t0>c0 t0>c1 t0>t1 t0>f c1>t1 c0>t1")
    advice = advise_goal(start, line, proved=True)
    assert (advice.plan, advice.reach) == (parse_line("t0>t1x3 t0>f"), 6)
    assert finish(as_steps(start, line))[-1].after == replay(start, line)
    assert single_moves(start, advice.move) == line[:3] + line[4:]


@pytest.mark.parametrize(
    ("made", "rest"),
    [("t0>t1x2", "t0>f t1>f t2>c0"), ("t0>t1x2 t0>f t1>f", "t2>c0"), ("t2>c0", None)],
)
def test_a_plan_is_handed_on_after_a_run_that_it_carries_otherwise(made, rest):
    start = sketch("freecell", "AC 3H 2C | 4S | 9D")
    line, history = parse_line("t0>c2 t0>t1 t0>f c2>f t2>c0"), History(start)
    plan = tuple(Aim(replay(start, line[:i]), move) for i, move in enumerate(line))
    for move in parse_line(made):
        history.act(move, with_autoplay=False)
    left = rest_of_plan(plan, start, history.position)
    assert (left and " ".join(str(aim.move) for aim in left)) == rest


TWO_ACES = sketch("seahaven", "AC 9H | AD 4D 7S | 8S")


def after_step(start, line, move, *, autoplay=True):
    history, advice = History(start), advise_goal(start, parse_line(line), proved=True)
    history.act(parse_move(move), with_autoplay=autoplay)
    return advice, advise_onward(history, advice)


@pytest.mark.parametrize(
    ("move", "autoplay", "rest"),
    [
        ("t0>c0", False, "t0>f t1>t2 t1>c1 t1>f"),
        ("t0>c0", True, "t1>t2 t1>c1 t1>f"),
        ("t0>c1", True, "t1>t2 t1>c0 t1>f"),
    ],
)
def test_a_goal_outlasts_autoplay_and_another_cell(move, autoplay, rest):
    line = "t0>c0 t0>f t1>t2 t1>c1 t1>f"
    advice, onward = after_step(TWO_ACES, line, move, autoplay=autoplay)
    assert tell_reason(advice.reason) == "Goal: free the ace of clubs and the ace of diamonds."
    assert (onward.reason, onward.plan) == (advice.reason, parse_line(rest))
    assert (onward.reach, onward.guess) == (len(onward.plan), False)


def test_a_goal_ends_when_it_is_reached_or_left():
    assert after_step(TWO_ACES, "t0>c0 t0>f", "t0>c0")[1] is None
    assert after_step(TWO_ACES, "t0>c0 t0>f t1>t2 t1>c1 t1>f", "t1>t2")[1] is None


def test_a_long_fair_plan_is_given_a_goal_at_a_time():
    start = sketch("spider2", "7H | 8S | #2S 9H 3S 4H 5S 6H | 4S | 5H | 6S | TH | KS | KH | QS")
    short = parse_line("t2>t0 t2>t0 t2>t0 t2>t0 t2>t6")
    line = parse_line("t0>t1 t9>t7 t3>t4 t2>t1 t2>t1 t2>t1 t2>t1 t2>t6")
    assert advise_plan(History(start), Choice(short), proved=False).plan == short
    advice = advise_plan(History(start), Choice(line), proved=False)
    assert advice.plan == line[: advice.reach] != line
    assert is_reached(advice.reason, start, advice.plan)


@pytest.mark.parametrize(
    ("most", "autoplay", "steps"),
    [
        (5, False, ["9♥ → cell", "A♣ → home", "7♠ → 8♠", "4♦ → cell", "A♦ → home"]),
        (5, True, ["9♥ → cell", "7♠ → 8♠", "4♦ → cell", "A♦ → home"]),
        (3, False, ["9♥ → cell", "A♣ → home", "2 more"]),
    ],
)
def test_the_plan_on_show_leaves_out_what_goes_home_by_itself(most, autoplay, steps):
    line = parse_line("t0>c0 t0>f t1>t2 t1>c1 t1>f")
    shown = abridge(TWO_ACES, line, most, autoplay=autoplay)
    assert [it.replace("\ufe0e", "") for it in shown] == steps


def test_micropython_cuts_the_same_goals():
    lines = [(rules.id, *next(pool_lines(rules.id))) for rules in VARIANTS]
    code = f"""
from haven.coach.hints.goals import as_goals
from haven.engine.deal import deal
from haven.engine.notation import parse_line
from haven.engine.plan import finish
from haven.engine.rules import find_rules
from haven.i18n.goals import tell_goal
for game, number, line in {[(game, n, " ".join(map(str, line))) for game, n, line in lines]}:
    for goal in finish(as_goals(deal(find_rules(game), number), parse_line(line))):
        print(tell_goal(goal.reason, goal.moves), len(goal.steps))
"""
    said = run_python("cpython", code)
    assert "Send the rest home" in said
    assert run_python("micropython", code) == said
