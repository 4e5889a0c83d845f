"""Players with habits, and what is stored of them."""

from haven.engine.moves import DEAL
from haven.storage.habits import Habits, Tally, reviewed_game
from haven.storage.results import make_result, pack_number

TOO_EARLY = "turn-before-dealing"
# Deals of Easthaven on which it is a mistake to deal at once, and the move that turns a card.
TURNING = {1: "t3>t1", 7: "t1>t2", 9: "t2>f", 13: "t1>t0"}


def give_up(tab):
    return tab.press("new-deal").press("answer", "yes")


def deal_too_early(tab, *numbers):
    """In a game for each number, a minute apart."""
    for number in numbers:
        tab.host.clock_change += 1
        give_up(tab.follow(f"easthaven/{number}").play([DEAL]))
    return tab


def rested(tab):
    """Once the quiet review has had all the time that it needs."""
    return tab.settle(30_000)


def counts(tab, idea=TOO_EARLY, game="easthaven"):
    """How often it was missed and how often it came up, in each reviewed game, the oldest first."""
    games = [it for it in reversed(Habits.load(tab.app.store, game).games) if it.done]
    tallies = [it.ideas.get(idea, Tally()) for it in games]
    return [(tally.missed, tally.came_up) for tally in tallies]


def result_at(minute, attempt=None, flags=0):
    attempt_id = pack_number(minute if attempt is None else attempt, 5)
    return make_result(1, attempt_id, minute=minute, moves=9, seconds=9, flags=flags)


def habits_of(*games):
    """Each game, the oldest first, has the figures of a `Tally` by idea."""
    habits = Habits()
    for minute, ideas in enumerate(games):
        tallies = {idea: Tally(figures) for idea, figures in ideas.items()}
        habits.add([reviewed_game(result_at(minute), tallies, 1, done=True)], [])
    return habits
