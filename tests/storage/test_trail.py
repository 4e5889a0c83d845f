"""Undone lines and hinted moves stay with an attempt, within a bound."""

import json
from random import Random

import pytest

from haven.engine.moves import DEAL, legal_moves
from haven.storage.attempt import read_attempt, resume_attempt
from haven.storage.trail import Trail
from tests.support.saves import played


def lines_of(history):
    lines = history.trail.lines(history.packed().split("."), history.coach_steps)
    return [(".".join(line.steps), sorted(line.led)) for line in lines]


def wander(history, random, actions):
    """Plays, undoes and restarts. Gives each line as it was when it was left, and the last."""
    left = []
    for _ in range(actions):
        moves = legal_moves(history.position)
        if not moves or random.random() < 0.2:
            history.jump(random.randint(0, history.cursor))
            continue
        if history.cursor < history.last:
            left.append((history.packed(), sorted(history.coach_steps + history.trail.hinted)))
        history.act(random.choice(moves), with_autoplay=True)
        random.choice([history.coach_steps, history.trail.hinted, [], []]).append(history.cursor)
    return [*left, (history.packed(), sorted(history.coach_steps + history.trail.hinted))]


@pytest.mark.parametrize("opened", [read_attempt, resume_attempt])
@pytest.mark.parametrize("game", ["easthaven", "freecell"])
def test_every_line_that_was_played_comes_back_from_a_save(game, opened):
    attempt = played(game, 1)
    lines = wander(attempt.history, Random(1), 150)
    assert len(lines) > 10
    assert lines_of(opened(json.loads(json.dumps(attempt.to_data()))).history) == lines


def test_the_oldest_lines_go_first():
    history = played("klondike1", 1).history
    lines = wander(history, Random(2), 900)
    assert len(lines) > 100
    assert lines_of(history) == lines[-61:]


@pytest.mark.parametrize("length", [400, 5000])
def test_long_lines_are_bounded(length):
    trail = Trail()
    for _ in range(9):
        trail = trail.cut(["12"] * length, 0, [])
    assert 2000 < sum(len(steps) for _, steps, _ in trail.undone) <= 3000
    assert {step for line in trail.lines([], []) for step in line.steps} == {"12"}


@pytest.mark.parametrize(
    "change",
    [
        lambda data: data.update(steps="x.x"),  # as a release would that knows no trail
        lambda data: data.update(trail=7),
        lambda data: data["trail"].update(undone=[[0]]),
        lambda data: data["trail"].update(hinted=["one"]),
    ],
)
def test_a_trail_that_does_not_fit_is_dropped_and_the_game_opens(change):
    attempt = played("easthaven", 1, "t3>t1")
    attempt.history.undo()
    attempt.history.act(DEAL, with_autoplay=False)
    data = attempt.to_data()
    assert read_attempt(data).history.trail.undone == [(0, "31", [])]
    change(data)
    assert read_attempt(data).history.trail.undone == []
