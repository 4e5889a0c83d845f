"""The ideas of the games that hide cards in their columns, each from a table that shows it."""

import pytest

from haven.engine.notation import parse_line
from haven.engine.rules import VARIANTS
from haven.engine.view import View
from haven.i18n.ideas import tell_why
from haven.ideas.explain import ideas_followed, why_not, why_this
from haven.ideas.games import ideas_of
from tests.support.facts import refuted
from tests.support.positions import sketch

ROW = "TC TD TH TS JC JD JH"
SPIDER_ROW = "QS QS QS QS JS JS JS JS KH KH"
REST = " | AH | AH | AH | AH | AS | AS"  # columns of Spider that play no part


def table(game, columns, *, seen=True, **piles):
    """With a stock to deal. One that has a waste has been `seen`."""
    if game.startswith(("easthaven", "spider")):
        piles.setdefault("stock", ROW if game == "easthaven" else SPIDER_ROW)
    start = sketch(game, columns, **piles)
    return View(start, start.stock if seen and start.rules.draw else ()).table


def told(start, plan, why):
    assert refuted(start, parse_line(plan), why) == []
    return tell_why(why).replace("\ufe0e", "")


EARLY_DEAL = table("easthaven", "#AC 8S | 9H | 2S | 2C | KC | KS | KD")
HEARTS = "KH QH JH TH 9H 8H 7H 6H 5H | 4H 3H 2H AH 9S | TS | 2S | AS | AS | AS | AS | 7S | 7S"

CASES = [
    (
        EARLY_DEAL, "t0>t1", "deal",
        "Turn before you deal. The 8♠ fits on the 9♥. That turns a card in column 1. "
        "Dealing now buries the 8♠.",
    ),
    (
        table("easthaven", "#AC 8S 2C 5D | 9H | 6S | 3D | KC | KS | KD"),
        "t0>t2 t0>t3 t0>t1", "deal",
        "Turn before you deal. The 5♦ fits on the 6♠. The 2♣ can then go on the 3♦. The 8♠ can "
        "then go on the 9♥. That turns a card in column 1. Dealing now buries the 5♦.",
    ),
    (
        table("easthaven", "#AC 8S QH 2C 5D | 9H | 6S | 3D | KC | KH | KD"),
        "t0>t2 t0>t3 t0>t4 t0>t1", "deal",
        "Turn before you deal. In 4 moves, the plan gets the 8♠ onto the 9♥. "
        "That turns a card in column 1. Dealing now buries the 8♠.",
    ),
    (
        table("easthaven", "#AC 8S QH 2C 5D | 9H | 6S | 3D | KC | #AD QS | KD"),
        "t0>t2 t0>t3 t0>t4 t0>t1", "deal",
        "Turn before you deal. The Q♠ fits on the K♦. That turns a card in column 6. "
        "Dealing now buries the Q♠.",
    ),
    (
        table("easthaven", "- | #AC 8S | 9H | #AD KD | 2S | 2C | 4S"), "t1>t2", "t3>t0",
        "Spend a gap last. The 8♠ fits on the 9♥. That turns a card in column 2. "
        "The empty column stays empty. Putting the K♦ in the empty column uses it up.",
    ),
    (
        table("easthaven", "#AC 5D | QS 6S | 2D | 2C | KC | KS | KD", home="5S"),
        "t0>t1", "t1>f deal",
        "Do not go home too soon. The 5♦ fits on the 6♠. That turns a card in column 1. "
        "Sending the 6♠ home takes that place away from the 5♦.",
    ),
    (
        table("easthaven", "AC | 9H | 2S | 2C | KC | KS | KD"), "deal", "t0>f",
        "Do not go home too soon. Sending the A♣ home leaves fewer than 7 cards in the columns, "
        "so the stock can never be dealt.",
    ),
    (
        table("easthaven", "- | #AC 8S 7C | 9H | #AD KD | 2S | 2C | 3S 8D"),
        "t1>t0 t1>t2", "t3>t0",
        "No rule covers this one: it is a matter of working out the moves.",
    ),
    (
        table("easthaven", "- | 4S 8D 7D | 9S 5H | #AD KD | 2S | 2C 6C | QS 9C 8C"),
        "t2>t0 t1>t6 t1>t2 t0>t5 t3>t0", "t3>t0",
        "Use the gap, then give it back. The plan lets the 5♥ wait in an empty column, and later "
        "takes it out again. That helps to turn a card in column 4. "
        "Putting the K♦ in the empty column uses it up.",
    ),
    (
        table("easthaven", "4S 8S | 2D 9H | 2S | 2C | KC | KS | KD"), "t0>t1 deal", "deal",
        "Tidy before you deal. The 8♠ fits on the 9♥. They can then move together. "
        "Dealing now buries the 8♠.",
    ),
    (
        table("easthaven", "8S | 2D 9H | #AC QC | 2C | KC | KS | 4D"), "t0>t1 t2>t0", "deal",
        "Work toward an empty column. The 8♠ fits on the 9♥. That empties column 1. "
        "Dealing now buries the 8♠.",
    ),
    (
        table("easthaven", "#AC 8S | 9H | 4D 8C | 2C | KC | KS | KD"), "t0>t1", "t2>t1 deal",
        "Do not block your own moves. The 8♠ fits on the 9♥. That turns a card in column 1. "
        "Putting the 8♣ on the 9♥ takes the place that the 8♠ needs.",
    ),
    (
        table("easthaven", "9S AC | 9H 2C | 5S | 5C | KC | KS | KD"), "t0>f t1>f deal", "deal",
        "Get the low cards home. The A♣ can go home. One more card can follow it home. "
        "Dealing now buries the A♣.",
    ),
    (
        table("spider2", HEARTS), "t1>t2 t1>t0x4", "deal",
        "Look for a full suit. The 9♠ fits on the 10♠. The 4♥ can then go on the 5♥. "
        "That completes a suit, from the K♥ to the ace. Dealing now buries the 9♠.",
    ),
    (
        table("spider2", "#2S 8S | 9S | 9H | 2H" + REST), "t0>t1", "t0>t2",
        "Match suit first. The 8♠ fits on the 9♠. That keeps to one suit. "
        "Putting the 8♠ on the 9♥ mixes suits, and those cannot move together.",
    ),
    (
        table("spider2", "#2S 7H | 3S 8S | 9H | 2H" + REST), "t1>t2 t0>t2", "t0>t1",
        "Move the higher card first. The 8♠ fits on the 9♥. "
        "Putting the 7♥ on the 8♠ first pins it down, because their suits differ.",
    ),
    (
        table("spider2", "#2S 8S | #3S #3S #3S #3S 8S | 9S | 2H" + REST), "t0>t2", "t1>t2",
        "Work toward an empty column. The 8♠ in column 1 fits on the 9♠. That turns the last "
        "hidden card in column 1. Moving the 8♠ in column 2 turns one in column 2, which hides 4.",
    ),
    (
        table("klondike1", "#AC #AD #AH 8S | #AS 8C | 9H"), "t0>t2", "t1>t2",
        "Dig where most is hidden. The 8♠ fits on the 9♥. That turns a card in column 1, which "
        "hides 3. Moving the 8♣ turns one in column 2, which hides only 1.",
    ),
    (
        table("klondike1", "#AC 8S | 9H", stock="2C 2D", seen=False), "deal", "t0>t1",
        "Look through the stock first. The stock has 2 cards that you have not seen. "
        "If the 8♣ is there, it will want the same place as the 8♠. Look first, then choose.",
    ),
    (
        table("klondike1", "#AC 8S | 9H", waste="8C"), "t0>t1", "w>t1",
        "The stock can wait. The 8♠ fits on the 9♥. That turns a card in column 1. "
        "Putting the 8♣ on the 9♥ takes the place that the 8♠ needs.",
    ),
    (
        table("klondike1", "- | #AC QH | 2S | 2C | 2D | 2H | 4C", stock="KS", waste="KD"),
        "deal w>t0 t1>t0", "w>t0",
        "Choose the king that pays. When the K♠ comes up, it can go into an empty column. "
        "The Q♥ then has a place on the K♠. Putting the K♦ in the empty column uses it up.",
    ),
    (
        table("vegas1", "9H | 2S", stock="KD", waste="8C", seen=False), "w>t0 deal", "deal",
        "Play the waste while you can. The 8♣ fits on the 9♥. Turning the stock covers the 8♣.",
    ),
    (
        table("klondike3", "9H | 8S", waste="8C"), "w>t0", "t1>t0",
        "Save a place for the stock. The 8♣ fits on the 9♥. "
        "Putting the 8♠ on the 9♥ takes the place that the 8♣ needs. "
        "The 8♣ may then be stuck in the stock for good.",
    ),
    (
        table("vegas1", "9H | #AC 8S", stock="KD", waste="2C", seen=False), "t1>t0", "deal",
        "Turn a card first. The 8♠ fits on the 9♥. That turns a card in column 2. "
        "See the new card first: turning the stock covers the 2♣.",
    ),
    (
        table("klondike3", "9H | #AD 2C", stock="5S 4S AC 3S", waste="3H 3D 4H 8C"),
        "deal deal deal deal deal w>f t1>f", "w>t0",
        "Mind the order of the stock. When the A♣ comes up, it can go home. "
        "Taking the 8♣ first shifts the stock, and the A♣ no longer comes up.",
    ),
]  # fmt: skip


@pytest.mark.parametrize(("start", "plan", "other", "reason"), CASES, ids=lambda it: str(it)[:24])
def test_a_mistake_is_told_by_its_idea_and_its_cards(start, plan, other, reason):
    assert told(start, plan, why_not(start, parse_line(plan), parse_line(other))) == reason


def test_every_idea_has_a_case_above():
    shown = {why_not(it[0], parse_line(it[1]), parse_line(it[2])).idea for it in CASES}
    games = [rules for rules in VARIANTS if not (rules.cells or rules.shape)]
    assert shown - {""} == {idea.id for rules in games for idea in ideas_of(rules)}


def test_a_move_that_can_be_followed_by_the_plan_blocks_nothing():
    start = table("easthaven", "#AC 8S | 9H | 4D 5C | 6D | KC | KS | KD")
    assert why_not(start, parse_line("t0>t1"), parse_line("t2>t3")).idea == ""


def test_fault_columns_that_hide_as_many_are_told_apart():
    start = table("vegas1", "#AC 2D | #AD #AH 2H | #AS #2C #2S 8S | #3C #3D #3H 8C | #3S 4D | 9H")
    for plan, other in ("t2>t5", "t3>t5"), ("t3>t5", "t2>t5"):
        assert why_not(start, parse_line(plan), parse_line(other)).idea == ""


def test_a_short_last_deal_buries_no_card_that_it_passes_by():
    start = table("easthaven", "2S | 2C | KC | KS | KD | #AC 8S | 9H", stock="TC TD TH")
    assert why_not(start, parse_line("t5>t6"), parse_line("deal")).idea == ""


def test_turning_the_waste_over_before_its_card_is_played_spends_a_pass():
    start = table("vegas3", "#AC 8S | 9H | TC", waste="KD QD 7D")
    why = why_not(start, parse_line("w>t0 t0>t1x2"), parse_line("deal deal w>t0 t0>t1x2"))
    assert told(start, "w>t0 t0>t1x2", why) == (
        "Play the waste while you can. The 7♦ fits on the 8♠. "
        "Turning the waste over first uses up a pass."
    )


def test_a_small_difference_with_no_idea_is_a_close_call():
    start = table("easthaven", "#AC 8S | 9H | 9D | 2C | KC | KS | KD")
    why = why_not(start, parse_line("t0>t1"), parse_line("t0>t2"), close=True)
    assert (why.idea, why.facts) == ("", [("fact.close_call", {})])


def test_the_cards_that_are_named_are_found_on_the_table():
    why = why_not(EARLY_DEAL, parse_line("t0>t1"), parse_line("deal"))
    assert why.places == [("t0", 1), ("t1", 0)]


def test_review_names_the_move_that_matters_and_a_hint_owns_up_to_the_others():
    start = table("easthaven", "#AC 8S | 9H | 4D 5C | 2D 6D | KC | KS | KD")
    plan = parse_line("t2>t3 t0>t1")
    assert "deal. The 8♠ fits" in told(
        start, "t2>t3 t0>t1", why_not(start, plan, parse_line("deal"))
    )
    assert "deal. The plan makes other moves first. The 8♠ fits" in told(
        start, "t2>t3 t0>t1", why_this(start, plan)
    )


@pytest.mark.parametrize(
    ("start", "reason"),
    [
        (table("easthaven", "8S | 8H | 2S | 2C | KC | KS | KD"), "No card can be moved."),
        (
            table("easthaven", "9H 8S | 9D | 2S | 2C | KC | KS | KD"),
            "No move gains anything. The 8♠ could move, but it is as well placed where it is.",
        ),
        (
            table("spider2", "2S 8S | 9H | 5H | 5H | 5S | 5S | KS | KS | KS | KS"),
            "Putting the 8♠ on the 9♥ first would only mix suits, and turn no card.",
        ),
        (
            table("easthaven", "#AC 5D 9C | QS 6S | 2D | 2H | KC | KS | KH", home="5S"),
            "Do not go home too soon. The 5♦ still needs a place, and the 6♠ is one. "
            "At home it can hold nothing.",
        ),
    ],
    ids=["no move", "idle moves", "mixing", "home"],
)
def test_a_hint_to_deal_says_why_the_moves_are_not_worth_making(start, reason):
    assert told(start, "deal", why_this(start, parse_line("deal"))) == reason


def test_a_line_follows_an_idea_only_if_a_tempting_move_would_break_it():
    assert ideas_followed(EARLY_DEAL, parse_line("t0>t1")) == ["turn-before-dealing"]
    no_stock = table("easthaven", "#AC 8S | 9H | 2S | 2C | KC | KS | KD", stock="")
    assert ideas_followed(no_stock, parse_line("t0>t1")) == []
    assert why_this(no_stock, parse_line("t0>t1")) is None
