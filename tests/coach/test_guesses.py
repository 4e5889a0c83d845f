"""Following guesses comes to an end, whichever of them is taken."""

import random

import pytest

from haven.coach.hints.guesses import useful_moves
from haven.engine.dead_end import look_ahead
from haven.engine.deal import deal
from haven.engine.moves import DEAL
from haven.engine.notation import parse_line
from haven.engine.plan import finish
from haven.engine.rules import VARIANTS, find_rules
from haven.storage.history import History
from tests.support.fair import reshuffled
from tests.support.positions import shaped, sketch

PATIENCE = 60  # guesses in a row that turn no card, take none home and leave the stock alone

CHOICES = {
    "the first": lambda guesses, _: guesses[0],
    "the last": lambda guesses, _: guesses[-1],
    "each in turn": lambda guesses, step: guesses[step % len(guesses)],
}
every_choice = pytest.mark.parametrize("choose", CHOICES.values(), ids=CHOICES)


def standing(position):
    """What no guess takes back."""
    talon = len(position.stock) + len(position.waste)
    turned = (position.redeals, len(position.stock)) if position.rules.passes else ()
    return sum(position.hidden), talon, position.cards_home(), turned


def way_on(position):
    """The adviser's last resort."""
    _, move = finish(look_ahead(position))
    return [move] if move else []


def follow(start, choose, *, autoplay=True):
    """The guesses taken, up to a win or to "no useful move"."""
    history, idle = History(start), 0
    while guesses := useful_moves(history) or way_on(history.position):
        before = history.position
        if before.rules.draw:  # A player who passes over every play can turn the stock for ever.
            guesses = [move for move in guesses if move != DEAL] or guesses
        move = choose(guesses, history.cursor)
        history.act(move, with_autoplay=autoplay)
        idle = idle + 1 if standing(history.position) == standing(before) else 0
        assert idle < PATIENCE, f"guesses go round in circles: {history.packed()}"
        yield move


@every_choice
@pytest.mark.parametrize("rules", VARIANTS, ids=lambda rules: rules.id)
def test_guesses_end(rules, choose):
    numbers = random.Random(rules.id).sample(range(1, 10**6), 2)
    lengths = [len([*follow(deal(rules, n), choose, autoplay=n % 2 == 0)]) for n in numbers]
    assert 0 < max(lengths) < 600


@every_choice
def test_fault_guesses_go_round_in_circles_in_spider(choose):
    assert [*follow(deal(find_rules("spider1"), 3), choose)].count(DEAL) == 5


@every_choice
@pytest.mark.parametrize("game", ["spider1", "spider2"])
@pytest.mark.parametrize("gaps", [1, 2, 3])
def test_fault_guesses_fill_and_empty_a_gap_and_never_deal(game, gaps, choose):
    runs = ["KS QS JS TS", "KS QS JS", "7S 6S 5S", "7S 6S 5S 4S", "2S AS"]
    runs += [run.replace("S", find_rules(game).suits[0]) for run in runs]
    start = sketch(game, " | ".join(runs[gaps:]), stock="9S 9S 8S 8S 3S 3S")
    moves = [*follow(start, choose)]
    assert moves.index(DEAL) == gaps


def guessed(start, line=""):
    history = History(start)
    for move in parse_line(line):
        history.act(move, with_autoplay=False)
    return " ".join(map(str, useful_moves(history)))


def test_a_guess_looks_two_moves_ahead_for_a_card_to_turn():
    start = sketch("yukon", "2C QH 3D | KS | 9S 4H 2D | 5C | #AS 8H | #AH JD | #AD JH")
    assert guessed(start) == "t2>t3x2 t0>t1x2"


def test_where_passes_run_out_the_waste_plays_before_its_place_is_taken():
    assert guessed(sketch("vegas1", "8S | 7H | KD", stock="9D", waste="7D")).startswith("w>t0")


def test_a_card_comes_back_for_a_waste_card_that_may_not_come_round_again():
    assert guessed(sketch("vegas1", "5S", waste="3C", home="4H")) == "fH>t0"
    assert guessed(sketch("vegas1", "5S", waste="9C", home="4H")) == ""


@pytest.mark.parametrize(
    "start",
    [sketch("vegas3", "5S", stock="9C 9D 9H 9S"), shaped("pyramid", "0:5S", stock="9C 9D")],
    ids=["vegas3", "pyramid"],
)
def test_a_limited_stock_is_turned_until_it_is_known_to_hold_nothing(start):
    assert (guessed(start), guessed(start, "deal deal")) == ("deal", "")


def test_a_run_that_may_be_dragged_is_one_guess():
    assert guessed(sketch("freecell", "AC 8H 7S | 9S | 2D | 2H | 2S | 4D | 4H | 4S")).startswith(
        "t0>t1x2"
    )


@pytest.mark.parametrize("game", ["easthaven", "spider2", "spiderette"])
def test_the_unseen_cards_change_no_guess(game):
    """The same steps are taken on a table whose cards that stay unseen lie otherwise."""
    history = History(deal(find_rules(game), 5))
    while history.cursor < 60 and (guesses := useful_moves(history)):
        since = [
            it.position
            for it in history.entries
            if standing(it.position) == standing(history.position)
        ]
        other = History(reshuffled(since[0], (), random.Random(history.cursor)))
        for entry in history.entries[len(history.entries) - len(since) + 1 :]:
            other.act(entry.moves()[0], with_autoplay=False)
        assert useful_moves(other) == guesses
        history.act(guesses[0], with_autoplay=False)
