"""Positions from the fair player's own games, and their unseen cards in another order."""

from dataclasses import replace
from functools import cache
from itertools import islice
from random import Random

from haven.engine.deal import deal
from haven.engine.moves import legal_moves, play
from haven.engine.plan import finish
from haven.engine.position import Position
from haven.engine.rules import VARIANTS, find_rules
from haven.engine.view import View
from haven.fair.columns.net_layout import layout_of
from haven.fair.columns.player import ColumnsPlayer
from haven.fair.weights import read_shipped
from haven.solver import novice
from haven.solver.searches import SEARCHES
from tests.support.saves import stacked

HIDING = tuple(rules.id for rules in VARIANTS if not rules.face_up)
GAMES = tuple(game for game in HIDING if not find_rules(game).shape)  # those of `ColumnsPlayer`


def weights_of(game):
    return read_shipped(find_rules(game), layout_of(find_rules(game)).size)


def hasty_player(game):
    """The shipped weights, with little search."""
    return ColumnsPlayer(find_rules(game), replace(weights_of(game), expansions=24), SEARCHES)


@cache
def turns_of(game, number):
    """Each position of a game that still hides a card, the cards seen by then, and the decision."""
    player, position, seen, turns = hasty_player(game), deal(find_rules(game), number), set(), []
    while View(position, seen).unseen:
        decision = finish(player.decide(View(position, seen)))
        turns.append((position, frozenset(seen), decision))
        if not decision.line:
            break
        for move in decision.line:
            position = play(position, move)
            seen.update(position.waste)
    return turns


def reshuffled(position, seen, random):
    columns = list(zip(position.columns, position.hidden))
    unseen = [card for cards, down in columns for card in cards[:down]]
    seen = {*seen, *position.stock[position.face_down("s") :]}
    unseen += [card for card in position.stock if card not in seen]
    random.shuffle(unseen)
    return Position(
        position.rules,
        tuple((*(unseen.pop() for _ in range(down)), *cards[down:]) for cards, down in columns),
        position.hidden,
        position.cells,
        tuple(card if card in seen else unseen.pop() for card in position.stock),
        position.waste,
        position.foundations,
        redeals=position.redeals,
    )


# Three spades go home, and a king takes their gap, which turns the ace of hearts. Four hearts
# could then go home, each turning a card, but the player deals on top of them.
KING_INTO_GAP, BLUNDER = 4, 5
PLANTED = "t0>f t0>f t0>f t1>t0 deal"

# Deals of Easthaven. In this one, moves 1 and 3 each bury a card that could have been turned.
SLIPS = 3118, "deal deal deal"
# The moves before a plan that borrows a gap, and that plan.
WELL_FOUND = (
    900_005,
    "t3>t1 t5>t4 t5>t0 t0>t5x2 deal t5>f t0>f t0>t2 t0>t6",
    "t4>t0 t6>t4x2 t6>t1",
)
# Its move 20 fills a gap, where a plan of nine moves was better.
LONG_PLAN = (
    "replay/1/easthaven/900002/200/41.65.6z.60.10B.56B.x.16.16.10.04B.40C.01G.50B.x.61.65C.64B"
    ".15B.26.x.3z.6z.4z.03.52.x/e5d1ea64"
)


def planted_blunder(line=PLANTED):
    return stacked("easthaven", "3S 2S AS | AH KD | 2H | 3H | 4H | 9D | 7D", line)


def novice_line(game, number, most=60):
    """The moves of the player that grades the pools."""
    position, line = deal(find_rules(game), number), []
    for after in islice(novice.play_out(position, Random(number)), most):
        line.append(next(move for move in legal_moves(position) if play(position, move) == after))
        position = after
    return line


def dealt_otherwise(start, line, random):
    """The start with every card that the line never shows in another place."""
    end, seen = start, set()
    for move in line:
        end = play(end, move)
        seen.update(end.waste)
    other = reshuffled(end, seen, random)
    swap = {}
    for ours, theirs in zip((*end.columns, end.stock), (*other.columns, other.stock)):
        swap |= zip(ours, theirs)
    columns = tuple(tuple(swap.get(card, card) for card in cards) for cards in start.columns)
    stock = tuple(swap.get(card, card) for card in start.stock)
    return Position(start.rules, columns, start.hidden, (), stock, start.waste, start.foundations)
