"""How a decision is searched. The player and its trainer share these."""

from dataclasses import dataclass, replace
from math import cosh, log

SURE = 6.0  # log odds beyond this are noise, and buy no extra move
OVERTIME = 3000  # further expansions while there is no offer at all
FILLS = 4  # tables with gaps that are filled for a deal when the search is over
_LEAST_EXPANSIONS = 30  # that a search is cut down to

# Of looking ahead.
CLOSE = 0.3  # in log odds: an offer that scores less than this below the best is a close call
DECIDED = 4.0  # log odds beyond which too little is at stake
MOST_TRIED = 12  # offers, in the search for some that differ
LOOK_OVERTIME = 30
_TRUST = 0.7  # in what the next cards show, against the net
_TACTICS_LEFT = 0.5  # their weight, once the next cards have been tried


@dataclass(frozen=True)
class Tactics:
    """What the search weighs besides the net's value, in log odds. None counts in the chance.

    `move_cost` comes off an offer for each of its moves. Klondike needs a high one, or the net
    plays stock cards that could have waited. `deal_cost` comes off a deal, which the net's noise
    would otherwise choose while a card can still be turned. `variety` holds back tables whose
    breaks lie as in those already expanded, so that the search does not spend itself on
    reshuffling suits. `tidiness` is the weight of the rule of thumb: the net values a move that is
    available as highly as one that is made, which leaves its noise to choose between them.

    `step_toll` has the nearer of equal tables searched first. In Yukon nearly every move spends a
    place for good, so both it and `move_cost` are high. In draw-one Klondike it is below zero: a
    card may need twenty harmless moves, and the search must not try them in every order.

    Where passes are limited, `waste_cost` comes off for each card still in the stock or waste, and
    `home_gain` is added for each card at home, which pays even in a game that is lost.

    With `regroups`, part of a run may cross to its own suit even if that makes no longer run.
    A close call is between `rivals` offers at most. Each is tried with `next_cards` cards turning,
    and a search of `look_expansions` after each.

    `quick_expansions` are for a rollout, and for one guess at the order of a stock. With too few, a
    rollout charges a move for its own poor play. Vegas needs more `rollout_turns`, since the net
    is slow to see what a spent pass has cost.
    """

    move_cost: float
    deal_cost: float = 0
    variety: float = 0
    tidiness: float = 0
    step_toll: float = 0.002
    waste_cost: float = 0
    home_gain: float = 0
    regroups: bool = False
    rivals: int = 1
    next_cards: int = 13
    look_expansions: int = 10
    quick_expansions: int = 75
    rollout_turns: int = 3


_SPIDER = Tactics(
    move_cost=0.0005, deal_cost=0.3, variety=0.2, tidiness=0.1, regroups=True, rivals=4
)
TACTICS = {
    "easthaven": Tactics(
        move_cost=0.0005, deal_cost=0.3, variety=0.1, tidiness=0.3, rivals=4, look_expansions=20
    ),
    "klondike1": Tactics(move_cost=0.05, step_toll=-0.03, quick_expansions=5),
    "klondike3": Tactics(move_cost=0.05, rivals=4, next_cards=8, quick_expansions=10),
    "spider1": Tactics(
        move_cost=0.004, deal_cost=0.5, variety=0.2, tidiness=0.05, quick_expansions=15
    ),
    "spider2": replace(_SPIDER, quick_expansions=60),
    "spider4": _SPIDER,
    "spiderette": replace(_SPIDER, deal_cost=1.2, tidiness=0.3, quick_expansions=30),
    "yukon": Tactics(move_cost=0.2, step_toll=0.03, quick_expansions=20),
    "vegas1": Tactics(
        move_cost=0.02,
        deal_cost=0.3,
        waste_cost=0.2,
        home_gain=0.1,
        quick_expansions=40,
        rollout_turns=6,
    ),
    "vegas3": Tactics(move_cost=0.1, deal_cost=0.5, home_gain=0.05, rollout_turns=6),
}


def worth_searching(expansions: int, odds: float) -> float:
    """All of them at even odds, and fewer as less is at stake."""
    return max(expansions / cosh(odds / 2) ** 2, min(expansions, _LEAST_EXPANSIONS))


def sample_order(face: int) -> int:
    """By rank, with the suits in another order at each."""
    return (face & 15) * 4 + (face + (face >> 4)) % 4


def sample_place(index: int, count: int, size: int) -> int:
    """Of one of `count` cards that are spread evenly over `size` in `sample_order`."""
    return int((index + size * 0.618 % 1) * size / count)


def score_after_look(score: float, odds: float, chance: float) -> float:
    """`chance` is an offer's mean over the cards that might turn."""
    seen = log((chance + 1e-4) / (1 - chance + 1e-4))
    return _TRUST * seen + (1 - _TRUST) * odds + _TACTICS_LEFT * (score - odds)
