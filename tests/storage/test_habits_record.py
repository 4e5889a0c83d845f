"""The record of habits comes out the same however it is put together, and stays small."""

from itertools import permutations
from random import Random

import pytest

from haven.storage.envelope import wrap
from haven.storage.habits import EXAMPLES_KEPT, GAMES_KEPT, Example, Habits, Tally, reviewed_game
from tests.support.habits import result_at


def some_habits(random, games):
    """Attempts and minutes are few, so that two of these disagree about many a game."""
    habits = Habits()
    for _ in range(games):
        result = result_at(random.randrange(40), random.randrange(60), flags=random.randrange(2))
        idea, miss = f"idea-{random.randrange(20)}", [0, 1, 5000, random.randrange(3), 0]
        game = reviewed_game(
            result, {idea: Tally(miss)}, random.randrange(3), done=random.random() < 0.7
        )
        example = {"idea": idea, "result": result.code, "steps": "x", "plan": "31", "why": []}
        example |= {"miss": miss, "major": random.random() < 0.5, "undone": False}
        habits.add([game], [Example(example)])
    return habits


def merged(parts):
    whole = Habits()
    for part in parts:
        whole.merge(Habits(part.to_data()))
    return whole.to_data()


@pytest.mark.parametrize("seed", range(10))
def test_merging_in_any_order_and_again_gives_one_result(seed):
    random = Random(seed)
    parts = [some_habits(random, games) for games in (5, 30, 80)]
    whole = merged(parts)
    assert all(merged(order) == whole for order in permutations(parts))
    assert merged([*parts, Habits(whole), *parts]) == whole
    assert merged([parts[0], Habits(merged(parts[1:]))]) == whole


def test_it_is_bounded_and_has_each_attempt_once():
    habits = some_habits(Random(0), 500)
    attempts = {game.result.identity for game in habits.games}
    assert (len(habits.games), len(attempts)) == (GAMES_KEPT, GAMES_KEPT)
    assert len(habits.examples) == EXAMPLES_KEPT
    assert habits.so_far(result_at(0, attempt=99)) is None
    assert habits.so_far(result_at(99)).judged == 0


def test_what_a_later_release_adds_passes_through():
    data = some_habits(Random(0), 1).to_data() | {"leaning": 1}
    data["games"][0] |= {"puzzles": 2, "ideas": {"from-the-future": [1, 2, 3, 4, 5, 6]}}
    data["examples"][0] |= {"solved": True}
    assert wrap(Habits(data).to_data()) == wrap(data)
    assert merged([Habits(data)]) == data


@pytest.mark.parametrize(
    "damage", [{"result": "x"}, {"ideas": {"a": [1]}}, {"ideas": {"a": 3}}, {"done": None}]
)
def test_damage_is_noticed(damage):
    data = some_habits(Random(0), 1).to_data()
    data["games"][0] |= damage
    with pytest.raises((ValueError, TypeError)):
        Habits(data)
