"""The review of a game with cells, against searches that prune nothing."""

import random

import pytest

from haven.engine.moves import legal_moves, play, replay
from haven.engine.plan import finish
from haven.ideas.games import ideas_of
from haven.solver.review.narrow_places import NarrowPlaces
from haven.solver.review.reasons import why_losing
from haven.solver.review.study import Study
from haven.solver.solve import solve
from tests.solver.endgames import can_win, narrowed
from tests.solver.test_cells_shortest import CELL_GAMES, fewest_moves, measured
from tests.support.positions import position
from tests.support.short_wins import START, can_get_home, with_detour


def studied(start, line):
    study = Study(start, [[move] for move in line], by_card=True)
    finish(study.decide())
    finish(study.run(20_000, []))
    return study


def strolls(game):
    """Cramped positions, each with a few random moves."""
    rng = random.Random(game)
    for start, _ in measured(game)[3:]:
        line = []
        while len(line) < 4 and (moves := legal_moves(replay(start, line))):
            line.append(rng.choice(moves))
        yield start, line


@pytest.mark.parametrize("game", CELL_GAMES)
def test_moves_to_go_are_the_fewest_and_each_has_its_win(game):
    wasted = 0
    for start, line in strolls(game):
        study = studied(start, line)
        for at in range(study.safe + 1):
            here, win = replay(start, line[:at]), study.lengths.lines[at]
            assert study.lengths.to_go[at] == len(win) == fewest_moves(here, 10**5)
            assert replay(here, win).is_won()
        wasted += sum(map(study.lengths.wasted, range(study.safe)))
        assert study.lost == (None if study.safe == len(line) else study.safe + 1)
        assert study.lost is None or can_win(replay(start, line[: study.lost]), 10**5) is False
    assert wasted


def test_narrow_places_and_stranded_cards_are_what_every_move_shows():
    narrow = stranded = 0
    for start, _ in (each for game in CELL_GAMES for each in measured(game, 1, 30)[3:]):
        after = {move: play(start, move) for move in legal_moves(start)}
        tables = {(frozenset(it.columns), frozenset(it.cells)): it for it in after.values()}
        tables.pop((frozenset(start.columns), frozenset(start.cells)), None)
        kept = sum(can_win(each, 10**5) for each in tables.values())
        expected = (kept, len(tables)) if 5 * kept <= 2 * len(tables) else None
        assert finish(NarrowPlaces().measure(start)) == expected
        narrow += bool(expected)
        win = solve(start).line
        for move in (move for move in after if win and not can_win(after[move], 10**5)):
            why = finish(why_losing(start, win, [move]))
            assert why.idea != "move-only-whats-in-the-way"
            if about := dict(why.facts).get("fact.stranded"):
                assert not can_get_home(after[move], about["card"])
                stranded += 1
    assert (narrow > 0, stranded > 20) == (True, True)


def test_each_mistake_has_a_why_and_the_other_steps_keep_to_ideas():
    before, detour, rest = with_detour()
    study = studied(START, before + detour + rest)
    assert set(study.whys) == {at for at in range(study.safe) if study.lengths.wasted(at)} != set()
    assert set() < set(study.followed) <= {idea.id for idea in ideas_of(START.rules)}


def test_a_deal_that_cannot_be_won_has_no_lengths():
    start = narrowed(position("seahaven", "JC KC QC | QD KD"), 2)
    assert solve(start).verdict == "unwinnable"
    study = studied(start, [])
    assert (study.safe, study.lost, study.lengths) == (-1, 0, None)
