"""The trainer of the games of columns. The first of these to run compiles it."""

from dataclasses import replace
from itertools import product

import pytest

from haven.engine.deal import deal
from haven.engine.rules import find_rules
from haven.fair.columns.features import BLANK
from haven.fair.columns.net_layout import layout_of
from haven.fair.training.columns.recipes import Recipe
from haven.fair.training.job import TrainingError
from haven.fair.weights import Calibration, Weights
from tests.support.command_line import haven
from tests.support.fair import GAMES, weights_of

EXPANSIONS = 10


@pytest.mark.parametrize("game", GAMES)
def test_trying_a_rival_leaves_the_unseen_cards_as_they_were(game):
    from haven.fair.training.columns.dealer import arena_for, lay_out, seed, shuffle
    from haven.fair.training.columns.rivals import pick_rival, try_rival
    from haven.fair.training.columns.run import as_floats
    from haven.fair.training.columns.search import search
    from haven.fair.training.columns.ties import install

    arena, tried = arena_for(find_rules(game)), 0
    install(arena, layout_of(find_rules(game)), as_floats(weights_of(game)))
    seed(1)

    def unseen():
        return [arena[name].tolist() for name in ("face_down", "stock", "left", "stage")]

    for _ in range(20):
        shuffle(arena)
        lay_out(arena)
        search(arena, EXPANSIONS, 0)
        before, rival = unseen(), pick_rival(arena)
        if rival >= 0:
            assert 0 <= try_rival(arena, rival, EXPANSIONS, 0) <= 1
            assert unseen() == before
            tried += 1
    assert tried


@pytest.mark.parametrize("game", GAMES)
def test_the_trainer_lays_out_what_a_player_sees_of_a_deal(game):
    from haven.fair.training.columns.arena import STOCK
    from haven.fair.training.columns.dealer import arena_for, lay_out, shuffle

    rules = find_rules(game)
    arena, start = arena_for(rules), deal(rules, 1)
    shuffle(arena)
    lay_out(arena)
    columns, stock = arena["tables"][0, : len(start.columns)], arena["tables"][0, STOCK]
    assert tuple(arena["mark"][columns]) == start.hidden
    assert tuple(arena["mark"][columns] + arena["size"][columns]) == rules.columns
    known = (arena["cards"][stock, : arena["size"][stock]] != BLANK).sum()
    assert known + arena["left"] == len(start.stock)
    assert bool(known) == bool(rules.draw and not rules.passes)


def test_a_calibration_finds_a_bend_far_from_even_and_a_shift_early_in_the_game():
    import numpy as np

    from haven.fair.training.columns.calibration import fit

    truth, random = Calibration(0.3, 1.2, 0.9, 0, -0.5, 0.6, -0.1), np.random.default_rng(1)
    odds, unseen = random.uniform(-5, 6, 80_000), random.random(80_000)
    won = random.random(len(odds)) < list(map(truth.chance, odds, unseen))
    fitted = fit(odds, unseen, won.astype(float))
    for each in product(range(-5, 7), (0.1, 0.9)):
        assert fitted.chance(*each) == pytest.approx(truth.chance(*each), abs=0.02)


def test_a_run_goes_on_from_its_checkpoint_but_only_with_the_same_settings(tmp_path, monkeypatch):
    from haven.fair.training.columns import run

    monkeypatch.setattr(run, "_ROUNDS_A_SAVE", 1)
    rules, recipe, checkpoint = find_rules("easthaven"), Recipe(300, 5, 5, 10), tmp_path / "saved"
    first = next(run.Run(rules, recipe, checkpoint).train())
    again = run.Run(rules, recipe, checkpoint)
    assert 0 < again.games == first.games < recipe.games
    assert list(again.train())[-1].games >= recipe.games
    with pytest.raises(TrainingError, match="other settings"):
        run.Run(rules, replace(recipe, seed=2), checkpoint)
    checkpoint.write_text("cut off")
    with pytest.raises(TrainingError, match="not a checkpoint"):
        run.Run(rules, recipe, checkpoint)


def test_the_command_writes_weights_that_another_run_can_start_from(tmp_path):
    brief = ("--games", 30, "--expansions", 5, "--play-expansions", 7, "--calibration-games", 9)
    first, second = tmp_path / "a.net", tmp_path / "b.net"
    assert haven("train", "klondike3", "--out", first, *brief).status == 0
    assert (
        haven("train", "klondike1", "--out", second, "--from", first, "--rate", 0.1, *brief).status
        == 0
    )
    assert sorted(tmp_path.iterdir()) == [first, second]
    size = layout_of(find_rules("klondike1")).size
    assert Weights.read(second, size).expansions == 7
    assert Weights.read(second, size).numbers != Weights.read(first, size).numbers


def test_an_open_game_has_nothing_to_train():
    run = haven("train", "freecell")
    assert (run.status, run.err) == (
        2,
        "haven: FreeCell hides no card, so it has no weights to train.\n",
    )


def test_a_game_with_a_shape_refuses_the_settings_that_its_trainer_lacks():
    run = haven("train", "pyramid", "--rate", 0.1)
    assert (run.status, "takes only --games, --seed and --out" in run.err) == (2, True)
