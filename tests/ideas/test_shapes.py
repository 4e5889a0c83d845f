"""The ideas of Pyramid and TriPeaks. Places count row by row from the top."""

import json
from itertools import accumulate, islice, takewhile
from random import Random

import pytest

from haven.engine.deal import deal
from haven.engine.moves import legal_moves, play
from haven.engine.notation import pack_line, parse_line
from haven.engine.rules import find_rules
from haven.engine.view import View, shows_a_card, view_from_json, view_record
from haven.i18n.ideas import tell_why
from haven.ideas.explain import why_not, why_this
from haven.ideas.games import ideas_of
from haven.ideas.student import student_for
from tests.support.facts import refuted
from tests.support.facts.shapes import CHECKS
from tests.support.interpreters import run_micropython
from tests.support.positions import shaped
from tests.support.saves import pool_lines


def view(game, places, **piles):
    position = shaped(game, places, **piles)
    return View(position, position.stock if game == "pyramid" else ()).table


def dealt(game, number, moves=""):
    position, seen = deal(find_rules(game), number), set()
    for move in parse_line(moves):
        position = play(position, move)
        seen.update(position.waste)
    return View(position, seen).table


def reason(table, plan, other):
    why = why_not(table, parse_line(plan), parse_line(other))
    assert refuted(table, parse_line(plan), why) == []
    return tell_why(why).replace("\ufe0e", "")


def idea(table, plan, other):
    return why_not(table, parse_line(plan), parse_line(other)).idea


@pytest.mark.parametrize(
    ("table", "plan", "other", "told"),
    [
        (
            view("pyramid", "0:7S 1:6C 2:7H", stock="6D"),
            "t1+t2>f",
            "t2+s>f",
            "Leave every card a partner. The 7♠ is trapped behind the 6♣, so the 6♣ needs its"
            " only other partner, the 7♥. Pairing the 7♥ with the 6♦ leaves the 6♣ with none.",
        ),
        (
            dealt("pyramid", 674, "t24>f t21+t25>f deal"),
            "deal",
            "t18+s>f",
            "Leave every card a partner. The 5♦ is not free until 3 of its partners have gone, so"
            " it needs the last one, the 8♦. Pairing the 8♦ with the 5♣ leaves the 5♦ with none.",
        ),
        (
            dealt("pyramid", 584, "t27>f"),
            "deal",
            "t21+t23>f",
            "Count the partners. The 8♥ and the 8♠ cannot pair with the 5♠ or the 5♥, which lie"
            " over or under them. So one of the two needs the 5♦."
            " Pairing it with the 8♣ leaves them a partner short.",
        ),
        (
            dealt("pyramid", 128, "t21>f t22>f t25+s>f t26+s>f t23+s>f deal deal deal"),
            "deal",
            "t27+s>f",
            "Watch for locks. If the 7♣ and the 6♠ go, the 6♣ needs the 7♦, which the 6♥ blocks."
            " But the 6♥ needs the 7♥, which the 6♣ blocks, so neither can go.",
        ),
        (
            view("pyramid", "0:5C", stock="9D 4D", waste="8H"),
            "t0+w>f",
            "deal",
            "Take from the pyramid first. The 8♥ can take the 5♣ out of the pyramid."
            " Turning the stock buries the 8♥.",
        ),
        (
            view("pyramid", "0:KS 1:KC 3:5C 5:5D", stock="8S 8H"),
            "t3+s>f",
            "t5+s>f",
            "Free the most cards. Pairing the 8♥ with the 5♣ frees a card."
            " Pairing it with the 5♦ frees none.",
        ),
        (
            view("pyramid", "0:5C", stock="9D", waste="8H 4D"),
            "s+w>f t0+w>f",
            "deal",
            "Pair off only cards you can spare."
            " The pyramid needs neither the 9♦ nor the 4♦, so pairing them"
            " clears the way for other cards. Turning the stock buries the 4♦.",
        ),
        (
            dealt("pyramid", 495, "t24+t25>f t22>f deal"),
            "deal",
            "s+w>f",
            "Pair off only cards you can spare."
            " The 7♠ can reach only two partners, and the 6♥ is one of them."
            " Pairing the 6♥ with the 7♥ takes nothing out of the pyramid.",
        ),
        (
            dealt("tripeaks", 840),
            "t19>w t25>w t23>w",
            "deal",
            "Play before you turn. The K♠ fits on the Q♥ now, and starts a chain of 3 cards."
            " Turning the stock covers the Q♥, and that chance is gone.",
        ),
        (
            dealt("tripeaks", 840),
            "t19>w t25>w t23>w deal",
            "t20>w",
            "Look for the longer chain. The K♠ starts a chain of 3 cards."
            " No card in sight can follow the J♠.",
        ),
        (
            dealt("tripeaks", 424, "t23>w deal"),
            "t22>w",
            "t18>w",
            "Uncover the most cards. Starting with the 4♠ can uncover a face-down card."
            " Starting with the 4♦ uncovers none.",
        ),
        (
            view("tripeaks", "0:#9C 3:5C 4:QD 2:5D", stock="#4C #6C #4D #6D", waste="4H"),
            "t3>w",
            "t2>w",
            "Work from the bottom up. The 5♣ is in a lower row, and holds back a face-down card."
            " The 5♦ holds back none.",
        ),
        (
            dealt("tripeaks", 126, "t26>w t21>w"),
            "t25>w",
            "t20>w",
            "Play a twin first. Playing the J♦ still leaves the J♠ free, to start a later chain."
            " Playing the 9♠ takes the only free card of its rank.",
        ),
        (
            view("tripeaks", "0:AH 1:QH", stock="#JC", waste="KC"),
            "t0>w deal",
            "t1>w",
            "Take the hard card first. The K♣ is the last card that the A♥ can go on: the other"
            " seven have gone. Playing the Q♥ covers the K♣ for good.",
        ),
    ],
)
def test_each_idea_is_told_in_these_cards(table, plan, other, told):
    assert reason(table, plan, other) == told


def test_a_card_with_a_partner_in_the_stock_is_not_stranded():
    table = view("pyramid", "0:7S 1:6C 2:7H", stock="7C 6H 6D")
    assert idea(table, "t1+t2>f", "t2+s>f") != "leave-a-partner"


def test_a_hint_speaks_of_a_bad_pair_only_if_it_passes_that_pair_over():
    table = view("pyramid", "0:7S 1:6C 2:7H 3:9C", stock="6D", waste="4D")
    assert idea(table, "t3+w>f", "t2+s>f") == "leave-a-partner"
    assert why_this(table, parse_line("t3+w>f")).idea == "pyramid-first"
    assert why_this(table, parse_line("deal")).idea == "leave-a-partner"


def test_turning_the_stock_does_not_lose_its_own_card():
    assert idea(view("pyramid", "0:5C", stock="9D 4D 8H"), "t0+s>f", "deal") == ""


def test_a_move_is_judged_by_the_best_chain_that_it_starts():
    table = view("tripeaks", "0:#9C 3:5C 2:5D 1:6S", stock="#4C #6C #4D #6D", waste="4H")
    assert idea(table, "t3>w", "t2>w") == ""


def test_cards_that_left_play_unseen_are_not_counted_as_gone():
    tableau = [["AH"], ["QH"]] + [[]] * 26
    data = {"tableau": tableau, "stock": ["##"], "waste": ["KC"]}
    assert idea(view_from_json(find_rules("tripeaks"), data).table, "t0>w deal", "t1>w") == ""


def test_the_student_keeps_a_last_partner():
    table = dealt("pyramid", 174, "t21+t24>f")
    assert student_for(table).choose(table) == parse_line("t23+s>f")


def contrasts(game, deals):
    """In random play, a random line up to a new card against each other move."""
    random = Random(1)
    for number in range(1, deals + 1):
        position, seen = deal(find_rules(game), number), set()
        while moves := legal_moves(position):
            table = end = View(position, seen).table
            plan = []
            while len(plan) < 4 and not shows_a_card(end) and legal_moves(end):
                plan.append(random.choice(legal_moves(end)))
                end = play(end, plan[-1])
            yield from ((table, plan, move) for move in moves if move != plan[0])
            position = play(position, random.choice(moves[:-1] or moves))
            seen.update(position.waste)


@pytest.fixture(scope="module")
def reasons():
    found = [*contrasts("pyramid", 60), *contrasts("tripeaks", 40)]
    return [(table, plan, why_not(table, plan, [move])) for table, plan, move in found]


def test_every_idea_comes_up_and_no_fact_is_refuted(reasons):
    ideas = {idea.id for game in ("pyramid", "tripeaks") for idea in ideas_of(find_rules(game))}
    assert {why.idea for _, _, why in reasons} == ideas | {""}
    assert [fact for table, plan, why in reasons for fact in refuted(table, plan, why)] == []
    assert all(tell_why(why) for _, _, why in reasons)


def test_micropython_gives_the_same_reasons(reasons):
    cases = {why.facts[0][0]: (table, plan, why) for table, plan, why in reasons}.values()
    records = [
        view_record(View(table, table.stock), plan) | {"other": pack_line(why.against)}
        for table, plan, why in cases
    ]
    code = f"""
import json
from haven.engine.notation import unpack_line
from haven.engine.rules import find_rules
from haven.engine.view import view_from_json
from haven.i18n.ideas import tell_why
from haven.ideas.explain import why_not
for it in json.loads({json.dumps(records)!r}):
    table = view_from_json(find_rules(it["game"]), it["position"]).table
    print(tell_why(why_not(table, unpack_line(it["line"]), unpack_line(it["other"]))))
"""
    assert run_micropython(code).splitlines() == [tell_why(why) for _, _, why in cases]


@pytest.mark.parametrize("game", ["pyramid", "tripeaks"])
def test_the_reasons_for_a_line_that_plays_for_points_are_true(game):
    for number, line in islice(pool_lines(game), 3):
        position = deal(find_rules(game), number)
        for at, move in enumerate(line):
            table = View(position, position.stock if position.redeals else ()).table
            tables = accumulate(line[at : at + 6], play, initial=table)
            plan = line[at : at + len(list(takewhile(lambda it: not shows_a_card(it), tables)))]
            assert not (why := why_this(table, plan)) or refuted(table, plan, why) == []
            position = play(position, move)


def test_each_check_can_fail(reasons):
    """Each is given its facts with the count raised, or else with other cards."""
    passed = set(CHECKS)
    for table, plan, why in reasons:
        for key, values in why.facts:
            wrong = {name: values[name] + 1 for name in {"count"} & set(values) or values}
            if key in passed and not CHECKS[key](table, plan, why.against, values | wrong):
                passed.remove(key)
    assert passed == set()
