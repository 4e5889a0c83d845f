"""The solver's verdicts against a search that prunes nothing."""

import pytest

from haven.engine.moves import legal_moves, replay
from haven.engine.records import position_to_json
from haven.engine.rules import CELLS, EASTHAVEN, KLONDIKE, PEAKS, PYRAMID, SPIDER, VARIANTS
from haven.solver import cells, easthaven, klondike
from haven.solver.solve import solve
from tests.solver.endgames import judged_endgames, miniature

# Cards still out, to be won and to be lost. Full tables are lost only when they are crowded.
SIZES = {
    CELLS: ((24, 30), (38, 42)),
    KLONDIKE: ((16, 22), (18, 24)),
    EASTHAVEN: ((20, 28), (22, 28)),
    SPIDER: ((13, 26), (39, 52)),
    PYRAMID: ((12, 16), (12, 16)),
    PEAKS: ((14, 18), (14, 18)),
}


def sample(rules, sizes, winnable, count, *, limit=300, secrets=False):
    judged = judged_endgames(rules, (winnable, secrets), sizes, limit, secrets=secrets)
    matching = (position for position, verdict in judged if verdict == winnable)
    return [next(matching) for _ in range(count)]


def assert_verdicts(winnable, lost):
    for position in winnable:
        result = solve(position, max_states=20_000)
        assert result.verdict == "winnable", position_to_json(position)
        assert replay(position, result.line).is_won()
    for position in lost:
        verdict = solve(position, max_states=20_000).verdict
        assert verdict == "unwinnable", position_to_json(position)


@pytest.fixture(autouse=True)
def _every_pruning_rule_from_the_start(monkeypatch):
    for family in (cells, easthaven, klondike):
        monkeypatch.setattr(family, "_PLAIN_STATES", -1)


@pytest.mark.parametrize("rules", VARIANTS, ids=lambda rules: rules.id)
def test_verdicts_agree_with_a_plain_search(rules):
    won_sizes, lost_sizes = SIZES[rules.family]
    winnable, lost = sample(rules, won_sizes, True, 16), sample(rules, lost_sizes, False, 8)
    assert_verdicts(winnable, lost)
    assert any(legal_moves(position) for position in lost)


@pytest.mark.parametrize(
    "rules", [rules for rules in VARIANTS if rules.has_stock], ids=lambda rules: rules.id
)
def test_verdicts_agree_with_stock_and_face_down_cards(rules):
    won_sizes, lost_sizes = SIZES[rules.family]
    assert_verdicts(
        sample(rules, won_sizes[-1:], True, 4, limit=2000, secrets=True),
        sample(rules, lost_sizes, False, 2, secrets=True),
    )


@pytest.mark.parametrize(
    "rules", [rules for rules in VARIANTS if rules.family != SPIDER], ids=lambda rules: rules.id
)
def test_verdicts_agree_on_a_small_table_where_games_are_close(rules):
    small = miniature(rules, columns=3, cells=min(rules.cells, 2))
    assert_verdicts(sample(small, (12, 16), True, 60), sample(small, (12, 16), False, 30))
