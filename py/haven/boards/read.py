"""The one reader of boards: the best of all the ways to take a text, as any variant."""

from __future__ import annotations

from typing import TYPE_CHECKING

from haven.boards.errors import BoardError
from haven.boards.faults import joined
from haven.boards.fitting import Reading
from haven.boards.programs import is_json, read_deck_string, read_json
from haven.boards.sheet import DOWN, ROWS, cards_in
from haven.boards.spelling import cards_of, lines_of, not_a_card, words_of
from haven.boards.typed import read_typed
from haven.engine.cards import UNSEEN
from haven.engine.rules import VARIANTS
from haven.words.catalogue import say

if TYPE_CHECKING:
    from haven.boards.sheet import Sheet, Source
    from haven.engine.rules import Rules

__all__ = ["SIZE_LIMIT", "BoardError", "Reading", "read_board", "read_cards"]

SIZE_LIMIT = 20_000  # characters
_SAME = {"one": "1", "two": "2", "three": "3", "four": "4", "8": "eight", "turn": "draw"}


def read_cards(text: str) -> list[int]:
    """A few typed cards, as faces or `UNSEEN`. Raises `BoardError`."""
    _check_size(text)
    cards, others = cards_of(words_of(" ".join(lines_of(text)), 0))
    if others:
        raise not_a_card(others[0])
    return [card.face for card in cards_in(cards)]


def read_board(
    text: str, rules: Rules | None = None, *, layout: str = "", prefer: Rules | None = None
) -> Reading:
    """`rules` and `layout` are binding, and `prefer` only settles a tie. Raises `BoardError`."""
    _check_size(text)
    if is_json(text):
        source = read_json(text)
    else:
        worded = [words_of(line, i + 1) for i, line in enumerate(lines_of(text))]
        source = read_deck_string(worded) or read_typed(worded, layout)
    titled = _titled(source.title)
    named = [rules] if rules else titled
    ranked = [
        found
        for sheet in source.sheets
        for each in named or VARIANTS
        for found in _try(source, sheet, each, is_named=bool(named))
    ]
    if not ranked:
        raise source.doubt or _misfit(source, named)
    best = min([rank for rank, _ in ranked])
    tied = [reading for rank, reading in ranked if rank == best]
    reading = _choose(tied, source, prefer)
    if rules and titled and rules not in titled:
        reading.notes.insert(0, say("board.overruled", game=rules.title, other=titled[0].title))
    elif len(named) != 1:
        game = reading.draft.rules
        rivals = [each.draft.rules for each in tied]
        others = [each.title for each in VARIANTS if each in rivals and each is not game]
        code = "board.read_as_tied" if others else "board.read_as"
        note = say(code, game=game.title, others=joined(others, "board.and"), count=len(others))
        reading.notes.insert(0, note)
    return reading


def _check_size(text: str) -> None:
    if len(text) > SIZE_LIMIT:
        line = len(lines_of(text[:SIZE_LIMIT]))
        raise BoardError("board.too_long", line, limit=f"{SIZE_LIMIT:,}")


def _titled(title: list[str]) -> list[Rules]:
    """The variants that some words name: all of a game's levels, unless they name one."""
    words = [_SAME.get(word, word) for each in title for word in each.replace("-", "_").split("_")]
    found = set(words + [a + b for a, b in zip(words, words[1:])])
    found |= {word + "s" for word in found if word.endswith("suit")}
    games = [
        rules
        for rules in VARIANTS
        if found & {rules.id, rules.name.lower().replace("'", "").replace(" ", "")}
    ]
    levels = [each for each in games if found & {each.id, each.level.replace(" ", "")}]
    return levels or games


def _try(
    source: Source, sheet: Sheet, rules: Rules, *, is_named: bool
) -> list[tuple[tuple[int, ...], Reading]]:
    """The reading and its rank, unless the sheet is not of the variant's shape."""
    short = len(rules.columns) - len(sheet.columns)
    is_padded = short > sheet.room
    if short < 0 or (short and is_padded and not is_named):
        return []
    if (sheet.rest or sheet.cost < 0) and tuple(map(len, sheet.columns)) != rules.columns:
        return []  # These are good only for a fresh deal.
    reading = Reading(source, sheet, rules)
    if sheet.rest and (reading.faults or not reading.is_fresh):
        return []
    cards = [card for column in sheet.columns for card in column]
    has_stock = "s" in sheet.piles or "w" in sheet.piles or reading.is_fresh
    has_stock = has_stock or any(card.mark == DOWN or card.face == UNSEEN for card in cards)
    if rules.has_stock and not (has_stock or is_named or len(cards) > 60):
        return []
    cost = abs(sheet.cost) + bool(sheet.rest) + (bool(short) + is_padded) * 2 * bool(short)
    if reading.error or reading.faults:
        distance = min(reading.distance, 3)
        wrong = reading.faults + bool(reading.error)
        return [((1, bool(short), distance, wrong, reading.oddness(), cost), reading)]
    return [((0, not reading.is_fresh, short and is_padded, reading.oddness(), cost), reading)]


def _choose(tied: list[Reading], source: Source, prefer: Rules | None) -> Reading:
    def order(reading: Reading) -> tuple[int, ...]:
        rules = reading.draft.rules
        is_other = rules.draw != source.draw
        return (
            bool(reading.error),
            rules is not prefer,
            is_other,
            not rules.draw,
            VARIANTS.index(rules),
        )

    reading = min(tied, key=order)
    if reading.error or reading.faults:
        error = source.doubt or reading.error
        if error:
            raise error
    rules, line = reading.draft.rules, min(reading.lines["t0"] + [reading.last_line()])
    for other in tied:
        if other.error:
            continue
        if other.sheet.layout != reading.sheet.layout:
            raise BoardError("board.rows_or_columns", line)
        if len(other.draft.hidden) != len(rules.columns) and rules is not prefer:
            raise BoardError(
                "board.which_game", line, game=rules.name, other=other.draft.rules.name
            )
    return reading


def _misfit(source: Source, named: list[Rules]) -> BoardError:
    """Why no variant has the shape of any sheet."""
    sheets = [sheet for sheet in source.sheets if not sheet.rest]
    for sheet in sheets:
        if sheet.error and not sheet.columns:
            return sheet.error
    sheets = [sheet for sheet in sheets if any(sheet.columns)]
    if not sheets:
        return BoardError("board.no_cards", 1)
    sheet = min(
        sheets, key=lambda each: (each.cost < 0, bool(each.error), abs(len(each.columns) - 8))
    )
    if sheet.error:
        return sheet.error
    line = min([card.line for column in sheet.columns for card in column])
    shape = say(
        "board.shape_rows" if sheet.layout == ROWS else "board.shape", count=len(sheet.columns)
    )
    if named:
        count = len(named[0].columns)
        return BoardError("board.column_count", line, shape=shape, game=named[0].name, count=count)
    return BoardError("board.no_game", line, shape=shape)
