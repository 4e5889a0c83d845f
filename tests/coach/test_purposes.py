import pytest

from haven.coach.notes import Choice
from haven.coach.purposes import purpose_of
from haven.engine.notation import parse_line
from haven.engine.view import View
from haven.words.catalogue import say
from tests.support.fair import GAMES, turns_of
from tests.support.positions import position, sketch

FULL = "KS | KH | KD | KC | 2C"
HEARTS = " ".join(rank + "H" for rank in "KQJT98765432")


def told(start, line, rival="", lead=0):
    table = View(start, start.stock if start.waste else ()).table
    code, arguments = purpose_of(table, Choice(parse_line(line), parse_line(rival), lead))
    return say(code, **arguments)


@pytest.mark.parametrize(
    ("start", "line", "rival", "reason"),
    [
        (position("freecell", "KS QS"), "t0>f t0>f", "", "Wins the game in 2 moves."),
        (sketch("spider2", f"{HEARTS} | #5S AH"), "t1>t0", "", "Completes the hearts."),
        (
            sketch("spider2", "7H | 8S | #2S 6H"),
            "t0>t1 t2>t1",
            "t2>t0",
            "Empties column 1, then turns a card in column 3.",
        ),
        (
            sketch("spider2", "7H | #3S 7S | #2S 6H | #4S #5S 6S"),
            "t2>t0",
            "t3>t0",
            "Builds longer runs, and turns a card in column 3.",
        ),
        (
            sketch("spider2", "7H | #3S 7S | #2S 6H | #4S #5S 6S"),
            "t3>t1",
            "t2>t0",
            "Turns a card in column 4, which hides the most.",
        ),
        (
            sketch("spider2", "7H | #3S 7S | #2S 6H | #4S #5S 6S"),
            "t2>t0",
            "t3>t1",
            "Turns the last hidden card in column 3.",
        ),
        (
            sketch("klondike1", "7H | #2S 5D", stock="#6C #9S #TS", waste="KD"),
            "deal deal deal w>t0 t1>t0",
            "",
            "Turns the stock 3 times for the six of clubs.",
        ),
        (
            sketch("klondike1", "7H | #2S 5D", waste="6C"),
            "w>t0 t1>t0",
            "",
            "Plays the six of clubs from the waste.",
        ),
        (
            sketch("klondike3", "7H", stock="#6C"),
            "deal",
            "",
            "Turns the stock, to see what it holds.",
        ),
        (
            sketch("easthaven", f"9S AH | 9C 2H | {FULL}", stock="#5D"),
            "t0>f t1>f deal",
            "",
            "Sends 2 cards home before the deal covers them.",
        ),
        (
            sketch("easthaven", f"9S 8H | - | {FULL}", stock="#5D"),
            "t0>t1 deal",
            "",
            "Fills every gap, then deals.",
        ),
        (
            sketch("easthaven", f"9S | 9C | {FULL}", stock="#5D"),
            "deal",
            "",
            "Deals now, with no move first.",
        ),
    ],
)
def test_the_reason_is_the_weightiest_gain_that_the_rival_lacks(start, line, rival, reason):
    assert told(start, line, rival) == reason


TWO_TURNS = "#AS #2S 6H | #3S #4S #5S 9H | 7S | TS | #AH #2H #3H #4H KS"


@pytest.mark.parametrize(
    ("columns", "line", "rival", "lead", "reason"),
    [
        (TWO_TURNS, "t1>t3", "t0>t2", 420, "2: 4 points better than column 1."),
        (TWO_TURNS, "t0>t2", "t1>t3", 420, "1, which is nearer to empty than column 2."),
        (TWO_TURNS, "t1>t3", "t0>t2", 100, "2. Column 1 is about as good."),
        (TWO_TURNS, "t1>t3", "t0>t2", -420, "2."),
        (
            TWO_TURNS + " | KH | KH | KS | QH | QH",
            "t1>t3",
            "deal",
            0,
            "2 before the deal buries it.",
        ),
    ],
)
def test_between_plans_that_gain_alike_the_reason_names_the_other(
    columns, line, rival, lead, reason
):
    start = sketch("spider2", columns, stock="#QS")
    assert told(start, line, rival, lead) == "Turns a card in column " + reason


def test_a_plan_that_leaves_the_other_open_says_so():
    start = sketch("spider2", "#AS #2S 5H | #3S #4S 6S | 7H")
    reason = "Turns a card in column 2, and leaves the one in column 1 to turn later."
    assert told(start, "t1>t2", "t0>t1") == reason


def test_a_loss_is_stated_only_if_it_is_proved():
    table = sketch("easthaven", "#5D 9S")
    assert purpose_of(table, Choice(()), proved=True)[0] == "plan.lost"
    assert purpose_of(table, Choice(()))[0] == "plan.nothing"


@pytest.mark.parametrize("game", GAMES)
def test_every_plan_of_a_game_has_a_sentence(game):
    for start, seen, decision in turns_of(game, 1) + turns_of(game, 2):
        choice = Choice(decision.line, decision.rival, decision.lead)
        code, arguments = purpose_of(View(start, seen).table, choice)
        assert say(code, **arguments).endswith(".")
