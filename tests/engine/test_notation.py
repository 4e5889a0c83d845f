"""Cards and moves as text."""

import re
from urllib.parse import quote

import pytest

from haven.engine.cards import NotationError, card_name, card_text, is_red, parse_card
from haven.engine.move import DEAL, PAIRING, Move, pair
from haven.engine.notation import pack_line, parse_line, parse_move, unpack_line

PILES = [f"t{i}" for i in range(10)] + [f"c{i}" for i in range(8)]
EVERY_MOVE = [DEAL] + [
    Move(source, target, count)
    for source in [*PILES, "w", "fC", "fD", "fH", "fS"]
    for target in [*PILES, "f"]
    for count in (*range(1, 15), 25, 26, 52)
]
EVERY_MOVE += [Move(source, target) for source in PAIRING for target in "fw"]
EVERY_MOVE += [pair(one, other) for one in PAIRING for other in PAIRING]


def test_every_card_reads_back_and_has_its_colour():
    for text in (rank + suit for rank in "A23456789TJQK" for suit in "CDHS"):
        card = parse_card(text)
        assert (card_text(card), is_red(card)) == (text, text[1] in "DH")


@pytest.mark.parametrize("text", ["TH", "th", " 10h "])
def test_a_card_in_other_spellings(text):
    assert card_name(parse_card(text)) == "ten of hearts"


@pytest.mark.parametrize("text", ["", "7", "H7", "1H", "11H", "7X", "7HH", "#7H"])
def test_what_is_not_a_card(text):
    with pytest.raises(NotationError, match=f"'{text}' is not a card"):
        parse_card(text)


def test_the_public_spellings():
    text = "t3>f t1>c2 c2>t0 t4>t5x3 w>t2 fH>t3 deal"
    line = parse_line(text)
    assert line[3:] == [Move("t4", "t5", 3), Move("w", "t2"), Move("fH", "t3"), DEAL]
    assert " ".join(map(str, line)) == text
    assert parse_line(text.upper()) == parse_line(text.lower()) == line


def test_a_pair_is_one_move_whichever_card_is_named_first():
    line = parse_line("t22+t21>f w+t25>f W+S>F t10+t9>f")
    assert " ".join(map(str, line)) == "t21+t22>f t25+w>f s+w>f t9+t10>f"


def test_every_move_reads_back_from_both_forms():
    assert [parse_move(str(move)) for move in EVERY_MOVE] == EVERY_MOVE
    assert unpack_line(pack_line(EVERY_MOVE)) == EVERY_MOVE


@pytest.mark.parametrize(
    "text",
    ["", "t0", "t0>", ">f", "t28>f", "c8>f", "t0>s", "t0>t10", "f>t0", "t0>t1>t2", "t0>t1x0",
     "t0+c0>f", "t0+t1>w", "t0+>f", "t0+t1+w>f", "t0>t1x53", "t0>t1x", "t0>t1x2x2", "t-1>f"],
)  # fmt: skip
def test_what_is_not_a_move(text):
    with pytest.raises(NotationError, match=re.escape(f"'{text}' is not a move")):
        parse_move(text)


def test_the_packed_form_is_pinned_because_saves_and_links_hold_it():
    line = parse_line("t3>f t1>c2 c7>t0 t4>t9x3 t0>t1x13 w>t2 fC>t3 fS>t3 deal")
    assert pack_line(line) == "3z1ch049C01Mw2p3s3x"
    more = parse_line("t0>t1x14 t0>t1x26 t27>f t18>w t3>w t21+t22>f t5+w>f s+w>f s>f")
    assert " ".join(pack_line([move]) for move in more) == "01MB 01MMB yrz yiw 3w nylym n5w nvw vz"
    assert quote(pack_line(EVERY_MOVE)) == pack_line(EVERY_MOVE)


@pytest.mark.parametrize(
    "packed", ["3", "3z1", "z3", "3v", "B", "xB", "01BB", "3z!", "y", "yzw", "n0", "n0a"]
)
def test_a_damaged_packed_line_is_refused(packed):
    with pytest.raises(NotationError, match="damaged"):
        unpack_line(packed)
