"""Tables to read, and the many ways in which people write one down."""

import random
from functools import cache
from itertools import zip_longest

from haven.boards.draft import draft_of
from haven.engine.cards import RANK_NAMES, SUIT_NAMES, UNSEEN, card_text, rank_of, suit_of
from haven.engine.deal import deal
from haven.engine.moves import legal_moves, play, shape_of
from haven.engine.rules import find_rules
from tests.support.positions import position, shaped


@cache
def played(game, number, moves):
    """A deal after some random moves, which favour the foundations and emptying a column."""
    rng, table = random.Random(number), deal(find_rules(game), number)

    def appeal(move):
        if move.target == "f":
            return 9
        heights = [len(table.pile(n)) if n[:1] == "t" else 4 for n in (move.source, move.target)]
        return rng.random() * 6 + (heights[0] < heights[1]) * 2 - (move.source[0] == "f") * 9

    for _ in range(moves):
        if legal := legal_moves(table):
            table = play(table, max(legal, key=appeal))
    return draft_of(table).table()


def won(game):
    return shaped(game, "", waste="KS") if find_rules(game).shape else position(game)


def _symbols(suits):
    return lambda card: card_text(card)[0].replace("T", "10") + suits[suit_of(card)]


SPELLINGS = {
    "plain": card_text,
    "lower case": lambda card: card_text(card).lower(),
    "tens": _symbols("CDHS"),
    "symbols": _symbols("♣♦♥♠"),
    "white symbols": _symbols("♧♢♡♤"),
    "emoji": _symbols([suit + "\ufe0f" for suit in "♣♦❤♠"]),
    "suit first": lambda card: card_text(card)[::-1].replace("T", "10"),
    "symbol first": lambda card: "♣♦♥♠"[suit_of(card)] + card_text(card)[0],
}
OTHER_SPELLINGS = {
    "spaced": _symbols([" " + suit for suit in "♣♦♥♠"]),
    "words": lambda card: f"{RANK_NAMES[rank_of(card) - 1]} of {SUIT_NAMES[suit_of(card)]}",
    "numbers": lambda card: f"{rank_of(card)}{card_text(card)[1]}",
    "full width": lambda card: "".join(chr(ord(char) + 0xFEE0) for char in card_text(card)),
    "pictures": lambda card: chr(
        0x1F0D0 - 16 * suit_of(card) + rank_of(card) + (rank_of(card) > 11)
    ),
}


def _lines(separator, label="", empty="-"):
    def write(columns):
        return [
            label.format(i, i + 1, "ABCDEFGHIJ"[i]) + (separator.join(cards) or empty)
            for i, cards in enumerate(columns)
        ]

    return write


def _rows(join, header="", gap="", label=""):
    def write(columns):
        names = [header.format(i, i + 1, "ABCDEFGHIJ"[i]) for i in range(len(columns))]
        rows = [[""] * bool(label) + names] if header else []
        for i, row in enumerate(zip_longest(*columns, fillvalue=gap), 1):
            rows.append([label.format(i)] * bool(label) + list(row))
        return [join(row) for row in rows]

    return write


def _padded(width, align=str.ljust):
    def join(row):
        return "".join(align(word, width + word.count("\ufe0f")) for word in row).rstrip()

    return join


def _markdown(columns):
    header, *rows = _rows(lambda row: f"| {' | '.join(row)} |", "{1}")(columns)
    return [header, "|---" * len(columns) + "|", *rows]


LAYOUTS = {
    "columns": _lines(" "),
    "columns with commas": _lines(", ", empty="(empty)"),
    "columns with tabs": _lines("\t"),
    "columns with no-break spaces": _lines("\u00a0"),
    "columns after colons": _lines(" ", ": ", ""),
    "numbered columns": _lines(" ", "{1}. ", ""),
    "columns numbered from 0": _lines(" ", "t{0}: ", ""),
    "columns after bare numbers": _lines(" ", "{1} ", ""),
    "lettered columns": _lines(" ", "{2}: ", ""),
    "named columns": _lines(", ", "- **Column {1}:** ", "empty"),
    "columns under their names": _lines("\n", "Pile {1}\n", ""),
    "columns as bullets": _lines(" ", "* "),
    "columns from a spreadsheet": lambda columns: [
        ",".join(cards + [""] * (max(map(len, columns)) - len(cards))) for cards in columns
    ],
    "columns as lists": lambda columns: [f"{cards}," for cards in columns],
    "columns on one line": lambda columns: [" | ".join(_lines(" ")(columns))],
    "rows with dashes": _rows(" ".join, gap="--"),
    "rows under numbers": _rows(_padded(6), "{1}"),
    "rows under names": _rows(_padded(10), "Column {1}"),
    "rows under letters": _rows(_padded(6, str.rjust), "{2}", label="{}"),
    "rows with tabs": _rows("\t".join),
    "rows from a spreadsheet": _rows(",".join),
    "rows in quotes": _rows(lambda row: ";".join(f'"{word}"' for word in row), "Col {1}"),
    "named rows": _rows(",".join, label="Row {}"),
    "rows in Markdown": _markdown,
    "rows by their spacing": _rows(_padded(6)),
}


def _in_rows(join, gap="-", label=""):
    def write(rows):
        return [
            label.format(i) + join([word or gap for _, word in row])
            for i, row in enumerate(rows, 1)
        ]

    return write


def _centred(join, gap):
    def write(rows):
        width = rows[-1][-1][0] + 1
        return [
            join([dict(row)[x] or gap if x in dict(row) else "" for x in range(width)])
            for row in rows
        ]

    return write


# For Pyramid and TriPeaks. A row is its places, each with its left edge and its card, if any.
SHAPE_LAYOUTS = {
    "from the left": _in_rows(" ".join),
    "with commas": _in_rows(", ".join, "(empty)"),
    "with dots": _in_rows("\t".join, "."),
    "numbered": _in_rows(" ".join, "--", "{}. "),
    "named": _in_rows(" ".join, "_", "Row {}: "),
    "centred": _centred(_padded(6), "--"),
    "centred in a spreadsheet": _centred(",".join, "-"),
}
UNMARKED_GAPS = {
    "centred": _centred(_padded(3), ""),
    "centred with tabs": _centred("\t".join, ""),
    "centred in a spreadsheet": _centred(",".join, ""),
    "from the left in a spreadsheet": _in_rows(";".join, ""),
}
SURROUNDINGS = {
    "nothing": lambda text: text,
    "a title": lambda text: f"My game of 3 March, as I left it\n\n{text}\n\n",
    "a code fence": lambda text: f"```text\n{text}\n```\n",
    "a mail": lambda text: (
        "Hi,\n\nOn Monday at 10:15, Al wrote:\n"
        + "".join(f"> > {line}\n" for line in text.split("\n"))
        + "\nCan this be won?\n\nThanks\nJo"
    ),
    "Windows": lambda text: "\ufeff" + text.replace("\n", " \r\n") + "\r\n",
    "rules": lambda text: f"==========\n{text}\n----------",
}
MARKS = ("#{}", "<{}>", "({})")


def _shape(table, words, write):
    spots = shape_of(table.rules).spots
    places = [(row, left, "".join(word)) for (row, left), word in zip(spots, words)]
    return write([[it[1:] for it in places if it[0] == row] for row in range(spots[-1][0] + 1)])


def written(table, layout="columns", spell=card_text, mark="#{}", *, below=False):
    """The other piles go above the columns, or `below` them.

    A shape has other layouts, which take turns to stand in for those of the columns.
    """

    def words(cards, down=0):
        return [
            "??" if card == UNSEEN else (mark if i < down else "{}").format(spell(card))
            for i, card in enumerate(cards)
        ]

    piles = {
        "Pass": [str(table.redeals + 1)] * bool(table.redeals),
        "Home": words(
            c for pile in table.foundations for c in pile[0 if table.rules.shape else -1 :]
        ),
        "Free cells": [spell(card) if card else "-" for card in table.cells] * any(table.cells),
        "Stock": words(table.stock[::-1]) or ["none"] * table.rules.has_stock,
        "Waste": words(table.waste),
    }
    others = [f"{name}: {' '.join(cards)}" for name, cards in piles.items() if cards]
    columns = list(map(words, table.columns, table.hidden))
    if table.rules.shape:
        ways = list(SHAPE_LAYOUTS.values())
        write = layout if callable(layout) else ways[list(LAYOUTS).index(layout) % len(ways)]
        columns = _shape(table, columns, write)
    else:
        columns = LAYOUTS[layout](columns)
    return "\n".join(columns + others if below else others + columns)
