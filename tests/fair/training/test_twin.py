"""The trainer's compiled search against the player's. The first to run compiles it."""

from functools import reduce
from operator import add
from random import Random

import numpy as np
import pytest

from haven.engine.cards import UNSEEN, face_of
from haven.engine.plan import finish, order_matters
from haven.engine.rules import find_rules
from haven.engine.view import View
from haven.fair.columns.look_ahead import look_ahead
from haven.fair.columns.net import SCALE, Net
from haven.fair.columns.net_layout import WIDE, layout_of
from haven.fair.columns.piles import Piles, turns_blind
from haven.fair.columns.search import Search, share_of
from haven.fair.columns.tactics import OVERTIME
from haven.fair.weights import UNIT
from tests.support.fair import GAMES, turns_of, weights_of

POSITIONS = 8  # of each game


@pytest.fixture(autouse=True)
def _sum_in_order(monkeypatch):
    """From Python 3.12 on, `sum` corrects its rounding, which can break a tie the other way."""
    for module in ("piles", "search"):
        name = f"haven.fair.columns.{module}.sum"
        monkeypatch.setattr(name, lambda terms: reduce(add, terms, 0), raising=False)


def lay_in_arena(arena, table, stage):
    from haven.fair.training.columns.arena import HOMES, STOCK
    from haven.fair.training.columns.piles import NOTHING, forget_piles, pile_of

    forget_piles(arena)
    arena["stage"], arena["tables"][0] = stage, NOTHING
    slots = [*range(arena["columns"]), *[STOCK] * bool(arena["draw"]), *range(HOMES, HOMES + 4)]
    for slot, pile in zip(slots, table, strict=True):
        size = len(pile.cards)
        arena["cards"][-1, :size] = list(pile.cards)
        spare = len(arena["cards"]) - 1
        arena["tables"][0, slot] = pile_of(arena, pile.name[0], pile.mark, spare, size, 0, 0, 0)


def round_as_the_player_does(arena, outputs, stage):
    """Scales each unit by its output weight, in parts of `SCALE`. Floats sum those exactly."""
    sizes, units = abs(outputs) * SCALE / UNIT, np.arange(arena["rows"].shape[1])
    units = units + (units >= WIDE) * (arena["window"][:, None] - WIDE)
    arena["rows"] = np.rint(arena["rows"] * sizes[units]) / SCALE
    arena["biases"] = np.rint(arena["biases"] * sizes) / SCALE
    arena["outputs"][stage] = np.sign(outputs)


def searched_tables(game, numbers):
    """Those that the net is asked about, but for Klondike's before its stock has been seen."""
    tables = [View(start, seen).table for n in numbers for start, seen, _ in turns_of(game, n)]
    rules = find_rules(game)
    return [it for it in tables if rules.passes or not rules.draw or UNSEEN not in it.stock]


def hide_in_arena(arena, view):
    """The unseen cards, in any order."""
    faces = [face_of(card) for card in view.unseen]
    for column, down in enumerate(view.table.hidden):
        arena["face_down"][column, :down] = [faces.pop() for _ in range(down)]
    arena["left"], arena["stock"][: len(faces)] = len(faces), faces


def columns_in(arena):
    piles = arena["tables"][0, : arena["columns"]]
    return [arena["cards"][pile, : arena["size"][pile]].tobytes() for pile in piles]


def compare(arena, weights, known):
    from haven.fair.training.columns import player as twin
    from haven.fair.training.columns.piles import evaluate
    from haven.fair.training.columns.run import as_floats
    from haven.fair.training.columns.ties import install

    rules, layout, view = known.rules, layout_of(known.rules), View(known, known.stock)
    dealt_next = len(known.stock) if rules.deals_rows else 0
    stage = known.deals_left() if dealt_next else 0
    piles = Piles(rules, Net(weights.numbers, layout, stage))
    table = piles.table_of(known, dealt_next)
    values = [piles.net.value(*share_of(table), dealing) / SCALE for dealing in (0, 1)]

    install(arena, layout, as_floats(weights))
    lay_in_arena(arena, table, stage)
    assert [evaluate(arena, 0, dealing) for dealing in (0, 1)] == pytest.approx(values, abs=0.05)
    round_as_the_player_does(arena, np.array(weights.numbers)[layout.outputs(stage)], stage)
    lay_in_arena(arena, table, stage)
    assert [evaluate(arena, 0, dealing) for dealing in (0, 1)] == values

    hide_in_arena(arena, view)
    search = Search(piles, table, deals=order_matters(known) or turns_blind(known))
    finish(search.run(weights.expansions))
    twin.search(arena, weights.expansions, OVERTIME)
    assert arena["waiting"] == search.waiting
    assert arena["scores"][: arena["offer_count"]].tolist() == [it.score for it in search.offers]
    if search.best:
        choice = finish(look_ahead(search, search.best, view.unseen))
        assert twin.look_ahead(arena) == choice.offer.odds
        assert columns_in(arena) == [pile.cards for pile in choice.table[: len(known.columns)]]


@pytest.mark.parametrize("game", GAMES)
def test_at_the_players_full_search_both_find_the_same_offers_and_make_the_same_choice(game):
    from haven.fair.training.columns.dealer import arena_for

    arena, weights = arena_for(find_rules(game)), weights_of(game)
    for known in Random(1).sample(searched_tables(game, (1, 2)), POSITIONS):
        compare(arena, weights, known)


def test_no_run_goes_home_if_that_leaves_too_few_cards_to_deal_on():
    from haven.fair.training.columns import search as twin
    from haven.fair.training.columns.dealer import arena_for

    rules = find_rules("spider1")
    piles = Piles(rules, Net(weights_of(rules.id).numbers, layout_of(rules), 1))
    run = bytes(range(0x3D, 0x31, -1))  # from the king to the two
    columns = [piles[b"\0\0" + run], piles[b"\0\1\x31"], *[piles[b"\0\0"]] * 8]
    table = (*columns, *(piles.home(suit, 0) for suit in range(4)))
    search, arena = Search(piles, table, deals=True), arena_for(rules)
    finish(search.run(10))
    assert search.offers
    assert all(offer.steps != [(1, 0, 1, 0)] for offer in search.offers)
    lay_in_arena(arena, table, 1)
    twin.search(arena, 10, OVERTIME)
    offered = arena["tables"][arena["offers"][: arena["offer_count"]] >> 1, :10]
    assert arena["size"][offered].sum(axis=1).min() == 13
