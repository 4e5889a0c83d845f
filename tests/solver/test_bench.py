import itertools
from copy import copy
from dataclasses import replace

import pytest

from haven.cli import bench, hard_sets, peer, trials
from haven.engine.deal import deal
from haven.engine.rules import VARIANTS, find_rules
from haven.solver.solve import solve
from tests.support.command_line import haven


@pytest.fixture
def _no_peer(monkeypatch):
    monkeypatch.setattr(peer, "NAME", "no-such-solver")


def test_every_target_is_a_variants():
    assert set(bench._TARGETS) <= {rules.id for rules in VARIANTS}


@pytest.mark.parametrize(("like", "decided"), [("freecell", 99), ("pyramid", 99), ("spider2", 95)])
def test_a_new_game_gets_a_target_from_its_rules(like, decided):
    rules = copy(find_rules(like))
    rules.id = "new"
    assert bench.target_for(rules) == bench.Target(300, decided, median_seconds=0.2, first=10**6)


@pytest.mark.usefixtures("_no_peer")
def test_each_game_starts_at_its_targets_first_deal():
    run = haven("bench", "freecell", "freecell2", "--deals", 2, "--seconds", 1e-9, "--json")
    assert [figures["unknown"] for figures in run.records] == [[1, 2], [1_000_000, 1_000_001]]


@pytest.mark.usefixtures("_no_peer")
def test_the_figures_are_those_of_consecutive_deals():
    (figures,) = haven("bench", "seahaven", "--first", 3, "--deals", 9, "--json").records
    results = [solve(deal(find_rules("seahaven"), number)) for number in range(3, 12)]
    won = sum(result.verdict == "winnable" for result in results)
    assert (figures["won"], figures["lost"], figures["unknown"]) == (won, 9 - won, [])
    assert figures["median_states"] == sorted(result.states for result in results)[4]
    assert figures["peer_median_seconds"] is None


@pytest.mark.usefixtures("_no_peer")
def test_the_table_names_a_missed_target_and_an_absent_peer():
    run = haven("bench", "freecell", "--first", 11982, "--deals", 1, "--memory", 1)
    assert run.out.splitlines()[1].split()[:5] == ["freecell", "1", "0", "0", "0.0%"]
    assert "missed: decided" in run.out
    assert "no-such-solver is not installed" in run.out


@pytest.mark.usefixtures("_no_peer")
def test_time_taken_by_other_programs_counts_only_without_cpu(monkeypatch):
    minutes = itertools.count(0, 60)
    monkeypatch.setattr(trials, "perf_counter", lambda: next(minutes))
    command = ("bench", "eightoff", "--deals", 1, "--json")
    assert haven(*command).records[0]["unknown"] == [1]
    assert haven(*command, "--cpu").records[0]["unknown"] == []


def test_each_target_can_be_missed():
    good = bench.Figures("spider1", 10, 9, 1, [], 0.1, 0.1, 1, 50, 150, 0.005, 0.01, 10, [])
    target = bench.target_for(find_rules("spider1"))
    assert good.misses(target) == []
    assert replace(good, lost=0).misses(target) == ["decided"]
    assert replace(good, median_seconds=0.16).misses(target) == ["time"]
    assert replace(good, median_seconds=0.16).misses(target, cpu=True) == []
    assert replace(good, median_cpu_seconds=0.16).misses(target, cpu=True) == ["time"]
    assert replace(good, median_moves=191).misses(target) == ["moves"]
    assert good.misses(replace(target, peer_ratio=11)) == []
    assert good.misses(replace(target, peer_ratio=9)) == ["ratio"]


@pytest.mark.skipif(not peer.is_installed(), reason="the peer is not installed")
def test_the_peer_reads_the_deals_of_every_cell_game():
    games = [rules.id for rules in VARIANTS if rules.cells]
    run = haven("bench", *games, "--deals", 1, "--json")
    assert [figures["peer_median_seconds"] > 0 for figures in run.records] == [True] * len(games)
    assert [figures["peer_disagrees"] for figures in run.records] == [[]] * len(games)


@pytest.mark.skipif(not peer.is_installed(), reason="the peer is not installed")
def test_verdicts_are_checked_against_the_peers(monkeypatch):
    command = ("bench", "freecell", "--first", 781947, "--deals", 2, "--cpu", "--json")
    (figures,) = haven(*command).records
    assert (figures["won"], figures["lost"], figures["peer_agrees"]) == (1, 1, 2)

    monkeypatch.setattr(peer, "game_options", lambda _: ("--freecells-num", "6"))
    (figures,) = haven(*command).records
    assert (figures["peer_agrees"], figures["peer_disagrees"]) == (1, [781948])
    assert "agreed" in figures["misses"]


def test_a_deal_that_the_peers_complete_search_leaves_open_is_not_compared(monkeypatch):
    said = {peer.FIND_WIN: "unwinnable", peer.COMPLETE: "unknown"}
    monkeypatch.setattr(peer, "is_installed", lambda: True)
    monkeypatch.setattr(peer, "attempt", lambda method, *_, **__: peer.Attempt(said[method], 1))
    (figures,) = haven("bench", "freecell", "--deals", 1, "--json").records
    assert (figures["won"], figures["peer_agrees"], figures["peer_disagrees"]) == (1, 0, [])


@pytest.mark.usefixtures("_no_peer")
def test_a_hard_set_can_be_moved_to_other_deals():
    (figures,) = haven("bench", "--hard", "easthaven", "--first", 3, "--deals", 2, "--json").records
    results = {str(number): solve(deal(find_rules("easthaven"), number)) for number in (3, 4)}
    assert [
        (each["position"], each["verdict"], each["states"]) for each in figures["outcomes"]
    ] == [(name, result.verdict, result.states) for name, result in results.items()]
    assert figures["states"] == sum(result.states for result in results.values())


@pytest.mark.usefixtures("_no_peer")
def test_without_a_name_every_hard_set_gets_a_row():
    rows = haven("bench", "--hard", "--deals", 1, "--seconds", 1e-9).out.splitlines()[1:6]
    assert [row.split()[0] for row in rows] == list(hard_sets.SETS)
    assert all(row.endswith("missed: decided") for row in rows)


def test_spiders_hard_positions_are_just_after_deals_two_to_five():
    named = dict(hard_sets.after_later_deals(find_rules("spider4"), 1))
    assert {name: each.deals_left() for name, each in named.items()} == {
        f"1 after deal {dealt}": 5 - dealt for dealt in (2, 3, 4, 5)
    }
    start = deal(find_rules("spider4"), 1)
    for each in named.values():
        row = start.stock[len(each.stock) :][:10]
        assert tuple(cards[-1] for cards in each.columns) == row[::-1]


def test_each_target_of_a_hard_set_can_be_missed():
    good = hard_sets.Figures("impossible", 8, 0, 8, 1000, 2.9, 1, 0.005, [])
    target = hard_sets.SETS["impossible"]
    assert good.misses(target) == []
    assert replace(good, lost=7).misses(target) == ["decided"]
    assert replace(good, seconds=3.1).misses(target) == ["ratio"]


@pytest.mark.skipif(not peer.is_installed(), reason="the peer is not installed")
def test_each_proof_is_set_beside_the_peers(monkeypatch):
    two = replace(hard_sets.SETS["impossible"], numbers=(781948, 455889))
    monkeypatch.setitem(hard_sets.SETS, "impossible", two)
    total, *deals = map(
        str.split, haven("bench", "--hard", "impossible", "--cpu").out.splitlines()[1:4]
    )
    assert total[:5] == ["impossible", "2", "0", "2", "100.0%"]
    assert [row[0] for row in deals] == ["781948", "455889"]
    assert int(total[5]) == sum(int(row[1]) for row in deals)
    assert all(float(row[4]) > 0 for row in deals)


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        (["golf"], "no game called 'golf'"),
        (["--deals", "0"], "'0' is not a whole number above 0"),
        (["--seconds", "nan"], "'nan' is not a number above 0"),
        (["--first", "x"], "'x' is not a deal number"),
        (["--first", "2147483647"], "would pass the last"),
        (["--hard", "golf"], "invalid choice: 'golf'"),
        (["freecell", "--hard"], "but not both"),
        (["--hard", "spider4", "--first", "2147483647"], "would pass the last"),
    ],
)
def test_bad_input_is_named(arguments, cause):
    run = haven("bench", *arguments)
    assert (run.status, run.out) == (2, "")
    assert cause in run.err
