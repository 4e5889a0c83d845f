"""Positions as JSON."""

import pytest

from haven.engine.cards import NotationError
from haven.engine.deal import deal
from haven.engine.records import position_from_json, position_to_json
from haven.engine.rules import VARIANTS, find_rules
from tests.support.positions import pile_text, position


def ending(game, first_column=("KS",), **piles):
    """A record's position in which only the king of spades is not home."""
    rules = find_rules(game)
    tableau = [first_column and list(first_column)] + [[]] * (len(rules.columns) - 1)
    data = {"tableau": tableau, "foundations": ["KC", "KD", "KH", "QS"], **piles}
    return position_from_json(rules, data)


@pytest.mark.parametrize("rules", VARIANTS, ids=lambda rules: rules.id)
def test_a_deal_reads_back(rules):
    start = deal(rules, 5)
    data = position_to_json(start)
    assert position_to_json(position_from_json(rules, data)) == data
    assert list(data) == [
        "tableau",
        *(name for name in ("cells", "stock", "waste") if getattr(start, name)),
    ]


def test_the_written_form():
    table = position("klondike3", "#KS QS", stock="KH QH", waste="KD")
    assert position_to_json(table) == {
        "tableau": [["#KS", "QS"], [], [], [], [], [], []],
        "stock": ["#KH", "#QH"],
        "waste": ["KD"],
        "foundations": ["KC", "QD", "JH", "JS"],
    }
    assert position_to_json(position("bakers", cells="- KS"))["cells"] == [None, "KS", None, None]


def test_harmless_differences_read_alike():
    clean = ending("freecell")
    assert ending("freecell", [" ks "]) == clean
    assert ending("freecell", cells=[None], stock=[], waste=None) == clean
    assert ending("freecell", foundations=["qs", None, "KH", "KC", "KD"]) == clean


def test_a_face_down_card_with_nothing_on_it_is_turned():
    assert pile_text(ending("klondike1", ["#KS"]), "t0") == "KS"


def test_a_finished_spider_run_left_in_a_column_goes_home():
    assert position("spider1", "KS QS JS TS 9S 8S 7S 6S 5S 4S 3S 2S AS").is_won()


@pytest.mark.parametrize(
    ("game", "changes", "cause"),
    [
        ("freecell", {"first_column": []}, "the king of spades is missing"),
        ("freecell", {"cells": ["KS"]}, "the king of spades appears too often"),
        ("freecell", {"first_column": ["KS", "2C"]}, "the two of clubs appears too often"),
        ("freecell", {"first_column": ["ZZ"]}, "'ZZ' is not a card"),
        ("freecell", {"first_column": [13]}, "13 is not a card"),
        ("freecell", {"first_column": None}, "each column must be a list of cards"),
        ("freecell", {"first_column": ["#KS"]}, "'#KS' cannot lie face down there"),
        ("freecell", {"tableau": [["KS"]]}, "FreeCell has 8 columns, not 1"),
        ("freecell", {"cells": [None] * 5}, "FreeCell has 4 cells, not 5"),
        ("freecell", {"cells": "KS"}, "'cells' must be a list"),
        ("freecell", {"first_column": [], "stock": ["KS"]}, "FreeCell has no stock"),
        ("easthaven", {"first_column": [], "waste": ["KS"]}, "Easthaven has no waste"),
        ("klondike1", {"first_column": [], "waste": ["#KS"]}, "cannot lie face down there"),
        ("klondike1", {"first_column": ["KS", "#QS"]}, "cannot lie face down there"),
        ("spider1", {}, "Spider, 1 suit is played without the ace of clubs"),
        ("spider4", {}, "holds a whole run or nothing"),
    ],
)
def test_an_impossible_position_names_its_cause(game, changes, cause):
    with pytest.raises(NotationError, match=cause):
        ending(game, **changes)


@pytest.mark.parametrize("data", [None, [], "KS", 3])
def test_a_position_must_be_an_object(data):
    with pytest.raises(NotationError, match="must be an object"):
        position_from_json(find_rules("freecell"), data)
