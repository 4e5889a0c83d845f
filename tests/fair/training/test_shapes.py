"""The trainers of Pyramid and TriPeaks. Nothing is compiled, which would take most of the time."""

from importlib import import_module

import numba
import numpy as np
import pytest

from haven.engine.cards import rank_of
from haven.engine.deal import deal
from haven.engine.move import DEAL
from haven.engine.plan import finish
from haven.engine.rules import find_rules
from haven.engine.view import View
from haven.fair.shapes import peaks, pyramid
from haven.fair.shapes.offers import list_offers
from haven.fair.shapes.peaks_features import SUMS, UNITS, features
from haven.fair.shapes.places import EVERY_PLACE, occupied
from haven.fair.shapes.player import ShapePlayer
from haven.fair.weights import UNIT, Weights, shipped
from haven.solver.searches import SEARCHES
from tests.support.command_line import haven

TRIPEAKS = find_rules("tripeaks")


@pytest.fixture
def trainer(monkeypatch):
    monkeypatch.setattr(numba.config, "DISABLE_JIT", True)
    return import_module("haven.fair.training.shapes.peaks")


def shown_in(position):
    return [0 if down else rank_of(it[0]) for it, down in zip(position.columns, position.hidden)]


def test_the_trainer_and_the_player_give_the_same_odds(trainer):
    numbers = Weights.read(shipped("tripeaks"), peaks.NUMBERS).numbers
    found = features(EVERY_PLACE, shown_in(deal(TRIPEAKS, 1)), [3] * 13, 0, 22)
    net, sums = np.reshape(numbers, (-1, UNITS)) / UNIT, np.zeros((SUMS, UNITS))
    assert trainer._odds(net, sums, found) == pytest.approx(peaks.Net(numbers).odds(found), 1e-4)


def test_the_trainer_and_the_player_have_the_same_offers(trainer):
    for number in range(1, 11):
        start, packed = deal(TRIPEAKS, number), [0] * 4096
        view, top = View(start), rank_of(start.waste[-1])
        count = trainer._list_offers(EVERY_PLACE, shown_in(start), top, 23, packed)
        offers, _ = finish(
            list_offers(view.table, ShapePlayer.shipped(TRIPEAKS, SEARCHES).model.evaluator(view))
        )
        assert {divmod(each, SUMS) for each in packed[:count]} == {
            (occupied(it.table), 0 if it.line[-1] == DEAL else rank_of(it.table.waste[-1]))
            for it in offers
        }


def test_the_slope_is_that_of_the_odds(trainer):
    net = np.random.default_rng(1).normal(0, 0.05, (peaks.NUMBERS // UNITS, UNITS))
    found = features(EVERY_PLACE, shown_in(deal(TRIPEAKS, 1)), [3] * 13, 5, 22)
    slope, sums = np.zeros_like(net), np.zeros((SUMS, UNITS))
    trainer._add_slope(net, slope, sums, found, 1.0)
    before, after = (trainer._odds(it, sums, found) for it in (net, net + 1e-5 * slope))
    error = 1 / (1 + np.exp(before))
    assert after - before == pytest.approx(1e-5 * (slope**2).sum() / error, 0.05)


def test_a_short_run_writes_a_file_that_the_player_reads(tmp_path):
    out = tmp_path / "pyramid.net"
    assert haven("train", "pyramid", "--games", 4, "--out", out).status == 0
    assert any(Weights.read(out, pyramid.NUMBERS).numbers)


def test_the_same_command_writes_the_same_file(tmp_path):
    first, second = tmp_path / "first.net", tmp_path / "second.net"
    for out in (first, second):
        assert haven("train", "pyramid", "--games", 4, "--out", out).status == 0
    assert first.read_bytes() == second.read_bytes()
