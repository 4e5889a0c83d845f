import re

import pytest

from haven.cli.deal import draw
from haven.engine.cards import card_text
from haven.engine.deal import deal, full_deck
from haven.engine.records import position_to_json
from haven.engine.rules import VARIANTS, find_rules
from tests.support.command_line import haven

EASTHAVEN_1 = """\
Easthaven: deal 1

 t0   t1   t2   t3   t4   t5   t6
#3C  #TC  #2H  #QD  #9H  #7C  #4H
#3D  #7S  #AS  #KS  #9D  #QC  #2C
 6H   QS   AC   JH   9S   4C   4D

Stock, 31 cards in the order they are dealt:
#2D  #3H  #8H  #8C  #JC  #8S  #5H
#7H  #5S  #KC  #5D  #3S  #7D  #TD
#6S  #5C  #8D  #2S  #KH  #AD  #JS
#6C  #TH  #TS  #6D  #4S  #9C  #QH
#KD  #JD  #AH

# marks a face-down card.
"""


def test_the_table_is_drawn_with_each_stock_card_under_its_column():
    run = haven("deal", "easthaven", "1")
    assert (run.status, run.out, run.err) == (0, EASTHAVEN_1, "")


def test_cells_are_drawn_above_the_columns():
    rows = haven("deal", "seahaven", "1").out.splitlines()
    assert rows[2:4] == [" c0   c1   c2   c3", " 4D   AD   --   --"]


def test_a_shape_is_drawn_as_it_lies_with_the_name_of_each_rows_first_place():
    rows = haven("deal", "pyramid", "1").out.splitlines()
    assert rows[2:4] == ["t0" + " " * 22 + "QS", "t1" + " " * 19 + "JH    2C"]
    assert rows[8].startswith("t21   QH    JS")


def test_short_columns_keep_the_others_in_line():
    assert "\n" + " " * 30 + " 5C\n" in haven("deal", "klondike3", "1").out


@pytest.mark.parametrize("rules", VARIANTS, ids=lambda rules: rules.id)
def test_every_card_is_drawn_once(rules):
    drawn = re.findall(r"\b[2-9ATJQK][CDHS]\b", haven("deal", rules.id, "9").out)
    assert sorted(drawn) == sorted(map(card_text, full_deck(rules)))


def test_colour_marks_the_red_cards_and_moves_nothing():
    table = deal(find_rules("freecell"), 1)
    coloured = draw(table, colour=True)
    assert {text[1] for text in re.findall(r"\x1b\[31m (..)", coloured)} == {"D", "H"}
    plain = [row.rstrip() for row in re.sub(r"\x1b\[\d+m", "", coloured).splitlines()]
    assert plain == draw(table, colour=False).splitlines()


def test_json_is_one_record_under_the_plain_id_and_number():
    table = position_to_json(deal(find_rules("spider1"), 1234))
    assert haven("deal", "Spider", "#1,234", "--json").records == [
        {"game": "spider1", "id": "spider1-1234", "number": 1234, "position": table}
    ]
