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
_LONGEST_TITLE = 12  # words; more are prose, which may only mention a game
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
    deals = _other_deal(source, named[0]) if named else []
    if not ranked or (deals and not any(reading.is_fresh for _, reading in ranked)):
        raise source.doubt or _misfit(deals or source.sheets, named)
    best, first = min(ranked, key=lambda found: found[0])
    # Whether a gap is an empty column never decides between games, unless the deal is fresh.
    is_open = not (best[0] or first.is_fresh)
    tied = [
        reading
        for rank, reading in ranked
        if rank == best or (is_open and rank[:-1] == best[:-1] and _widths_differ(reading, first))
    ]
    reading = _choose(tied, source, prefer)
    if rules and titled and rules not in titled:
        reading.notes.insert(0, say("board.overruled", game=rules.title, other=titled[0].title))
    elif not rules and (len(titled) != 1 or len(source.title) > _LONGEST_TITLE):
        game = reading.draft.rules
        rivals = [each.draft.rules for each in tied]
        others = [each.title for each in VARIANTS if each in rivals and each is not game]
        code = "board.read_as_tied" if others else "board.read_as"
        note = say(code, game=game.title, others=joined(others, "board.and"), count=len(others))
        reading.notes.insert(0, note)
    return reading


def _widths_differ(one: Reading, other: Reading) -> bool:
    return len(one.draft.hidden) != len(other.draft.hidden)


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
        if rules.id in words or rules.name.lower().replace("'", "").replace(" ", "") in found
    ]
    levels = [e for e in games if e.level and (e.id in words or e.level.replace(" ", "") in found)]
    return [each for each in games if each in levels or not (levels and each.level)]


def _try(
    source: Source, sheet: Sheet, rules: Rules, *, is_named: bool
) -> list[tuple[tuple[int, ...], Reading]]:
    """The reading and its rank, unless the sheet is not of the variant's shape."""
    short = len(rules.columns) - len(sheet.columns)
    is_padded = short > max(sheet.room, 0)
    if short < 0 or (is_padded and not is_named):
        return []
    if sheet.only_fresh and tuple(map(len, sheet.columns)) != rules.columns:
        return []
    reading = Reading(source, sheet, rules)
    if sheet.rest and (reading.faults or not reading.is_fresh):
        return []
    is_wrong = bool(reading.error or reading.faults)
    if is_padded and (is_wrong or (short > len(sheet.columns) and "f" not in sheet.piles)):
        return []
    if rules.has_stock and not _may_have_stock(reading, is_named=is_named):
        return []
    cost = sheet.cost + 2 * bool(short)
    if is_wrong:  # The nearer to a deal, the likelier that this is what was meant.
        distance = min(reading.distance, 3)
        return [
            ((1, distance, bool(reading.error), reading.faults, reading.oddness(), cost), reading)
        ]
    return [((0, not reading.is_fresh, short * is_padded, reading.oddness(), cost), reading)]


def _may_have_stock(reading: Reading, *, is_named: bool) -> bool:
    """Seven lines of cards are not Klondike without some sign of it."""
    sheet = reading.sheet
    down = [c for c in sheet.columns if c and (c[0].mark == DOWN or c[0].face == UNSEEN)]
    if "s" in sheet.piles or "w" in sheet.piles or reading.distance < 3 or len(down) > 1:
        return True
    is_double = reading.draft.rules.cards > 52 and sum(map(len, sheet.columns)) > 60
    return bool(is_named or down or is_double) and not reading.oddness()


def _other_deal(source: Source, rules: Rules) -> list[Sheet]:
    """The sheets that are a fresh deal of a face-up game with another number of columns."""
    shapes = [e.columns for e in VARIANTS if e.face_up and len(e.columns) != len(rules.columns)]
    plain = [sheet for sheet in source.sheets if not (sheet.only_fresh or sheet.error)]
    return [sheet for sheet in plain if tuple(map(len, sheet.columns)) in shapes]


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
        if _widths_differ(other, reading) and rules is not prefer:
            raise BoardError(
                "board.which_game", line, game=rules.name, other=other.draft.rules.name
            )
    return reading


def _misfit(sheets: list[Sheet], named: list[Rules]) -> BoardError:
    """Why no variant has the shape of any sheet."""
    sheets = [sheet for sheet in sheets if not sheet.rest]
    for sheet in sheets:
        if sheet.error and not sheet.columns:
            return sheet.error
    sheets = [sheet for sheet in sheets if any(sheet.columns)]
    if not sheets:
        return BoardError("board.no_cards", 1)
    sheet = min(
        sheets, key=lambda each: (each.only_fresh, bool(each.error), abs(len(each.columns) - 8))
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
