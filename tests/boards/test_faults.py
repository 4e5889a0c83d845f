"""Drafts, and what is wrong with them."""

import pytest

from haven.boards.draft import Draft, draft_of
from haven.boards.faults import find_faults, tell_faults
from haven.engine.cards import UNSEEN, parse_card
from haven.engine.records import position_from_json, position_to_json
from haven.engine.rules import VARIANTS, find_rules
from haven.engine.view import View
from tests.boards.forms import played
from tests.support.positions import position, shaped


def changed(table, **piles):
    draft = draft_of(table)
    for name, text in piles.items():
        draft.piles[name] = [UNSEEN if word == "??" else parse_card(word) for word in text.split()]
    return draft


@pytest.mark.parametrize("rules", VARIANTS, ids=lambda rules: rules.id)
def test_a_table_has_no_fault_and_numbers_its_cards_as_a_record_does(rules):
    table = played(rules.id, 5, 40)
    assert table == position_from_json(rules, position_to_json(table))
    view = View(table)
    draft = draft_of(view.table)
    assert (find_faults(draft), len(draft.left())) == ([], len(view.unseen))


CELLS = position("freecell", "KD | KH", cells="KS")
STOCK = position("klondike1", "#KD KH", stock="KC", waste="KS")
SPIDER = position("spider1", "KS QS JS TS 9S 8S 7S | 6S 5S 4S 3S 2S AS")
PYRAMID = shaped("pyramid", "0:7H 1:6S 2:KD", stock="2C 3C")
PEAKS = shaped("tripeaks", "0:#7H 3:8S", waste="9C")
WRONG = [
    (
        changed(PYRAMID, t0=""),
        "Row 1, place 1 cannot be empty while a card overlaps it.",
        [("t0", 0)],
    ),
    (changed(PYRAMID, t2="??"), "The face-up card in row 2, place 2 needs its name.", [("t2", 0)]),
    (
        changed(PYRAMID, s="2C ??"),
        "The top card of the stock is face up, so it needs its name.",
        [("s", 1)],
    ),
    (changed(PYRAMID, d="7H"), "The seven of hearts is here twice.", [("d", 0), ("t0", 0)]),
    (changed(PEAKS, w=""), "TriPeaks needs a card on the waste.", [("w", 0)]),
    (
        changed(PEAKS, t0="??", t3="", w="9C"),
        "The face-up card in row 1, place 1 needs its name.",
        [("t0", 0)],
    ),
    (
        changed(PEAKS, s="?? " * 24, w="9C"),
        "The stock has 24 cards, but starts with only 23.",
        [("s", 23)],
    ),
    (
        changed(CELLS, t1="KD"),
        "The king of diamonds is here twice, and the king of hearts is missing.",
        [("t0", 0), ("t1", 0)],
    ),
    (changed(CELLS, t0="", t1=""), "The king of diamonds and the king of hearts are missing.", []),
    (Draft(find_rules("spider2")), "104 cards are missing.", []),
    (changed(CELLS, c0="??"), "The card in cell 1 needs its name.", [("c0", 0)]),
    (changed(CELLS, t0="", c0="KS KD"), "Cell 1 holds more than one card.", [("c0", 0), ("c0", 1)]),
    (changed(STOCK, t0="?? ??"), "A face-up card in column 1 needs its name.", [("t0", 1)]),
    (changed(STOCK, w="??"), "Every card in the waste needs its name.", [("w", 0)]),
    (changed(STOCK, s="?? KC"), "There is one unknown card too many.", [("s", 0)]),
    (changed(STOCK, s="??", w=""), "One card is missing.", []),
    (
        changed(SPIDER, t2="7H"),
        "Spider, 1 suit is played without the seven of hearts.",
        [("t2", 0)],
    ),
    (
        changed(SPIDER, t1="6S 5S 4S 3S 2S", f7="AS"),
        "A foundation must hold a whole run or nothing.",
        [("f7", 0)],
    ),
]


@pytest.mark.parametrize(("draft", "sentence", "places"), WRONG, ids=[each[1] for each in WRONG])
def test_a_fault_is_told_and_placed(draft, sentence, places):
    faults = find_faults(draft)
    assert (tell_faults(faults, short=False), faults[0].places) == (sentence, places)


def test_a_face_up_game_hides_no_card():
    draft = changed(CELLS, t0="KD KH", t1="")
    draft.hidden[0] = 1
    assert [fault.code for fault in find_faults(draft)] == ["board.all_face_up"]


@pytest.mark.parametrize(("game", "most"), [("spider2", 50), ("klondike1", 24)])
def test_a_stock_cannot_grow(game, most):
    draft = draft_of(played(game, 5, 0))
    draft.piles["s"].append(draft.piles["t0"].pop())
    told = tell_faults(find_faults(draft), short=True)
    assert (f"{most + 1} cards" in told, told.endswith(f"with only {most}.")) == (True, True)


def test_many_faults_make_one_short_sentence():
    told = tell_faults(find_faults(changed(CELLS, t0="TC 2D 3D 4D 5D")), short=True)
    assert told.replace("\ufe0e", "") == (
        "The 10♣ is here twice, the K♦ is missing, and there are 4 more faults."
    )
