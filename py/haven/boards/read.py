"""The one reader of boards: the best of all the ways to take a text, as any variant."""

from __future__ import annotations

from typing import TYPE_CHECKING

from haven.boards.errors import BoardError
from haven.boards.faults import joined
from haven.boards.fitting import Reading
from haven.boards.places import ShapeReading, shaped_sheets
from haven.boards.programs import is_json, read_deck_string, read_json
from haven.boards.sheet import DOWN, FIRST_READ, ROWS
from haven.boards.spelling import cards_of, lines_of, not_a_card, words_of
from haven.boards.titles import either, titled_games
from haven.boards.typed import read_typed
from haven.engine.cards import UNSEEN
from haven.engine.rules import VARIANTS
from haven.words.catalogue import say

if TYPE_CHECKING:
    from haven.boards.sheet import Sheet, Source
    from haven.engine.rules import Rules

    Rank = tuple[int, ...]  # the least is the best; it starts with 1 if something is wrong
    Ranked = tuple[Rank, Reading]

__all__ = ["SIZE_LIMIT", "BoardError", "Reading", "read_board", "read_cards"]

SIZE_LIMIT = 20_000  # characters
_LONGEST_TITLE = 12  # words; more are prose, which may only mention a game


def read_cards(text: str, *, gaps: bool = False) -> list[int]:
    """A few typed cards, as faces, `UNSEEN` or with `gaps` `NO_CARD`. Raises `BoardError`."""
    _check_size(text)
    cards, others = cards_of(words_of(" ".join(lines_of(text)), 0))
    if others:
        raise not_a_card(others[0])
    return [card.face for card in cards if card.face or gaps]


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
    titled = titled_games(source.title)
    if rules or not titled or any(each in FIRST_READ for each in titled):
        reading, told = _best(source, [rules] if rules else titled, prefer)
    else:
        reading, told = _as_titled(source, titled, prefer)
    game = reading.draft.rules
    if titled and game not in titled:
        reading.notes.insert(0, say("board.overruled", game=game.title, other=titled[0].title))
    elif not rules and (len(titled) != 1 or len(source.title) > _LONGEST_TITLE):
        reading.notes.insert(0, told)
    return reading


def _as_titled(source: Source, titled: list[Rules], prefer: Rules | None) -> tuple[Reading, str]:
    """A word such as Vegas may be mere prose, on a board that is plainly of another game."""
    try:
        found = _best(source, titled, prefer)
    except BoardError as error:
        if error.code != "board.bad_pass" and (plain := _untitled(source, prefer)):
            return plain
        raise
    if found[0].faults and not titled[0].shape:
        return _untitled(source, prefer) or found
    return found


def _untitled(source: Source, prefer: Rules | None) -> tuple[Reading, str] | None:
    try:
        reading, told = _best(source, [], prefer if prefer in FIRST_READ else None)
    except BoardError:
        return None
    is_plain = reading.draft.rules in FIRST_READ and not (reading.faults or reading.oddness())
    return (reading, told) if is_plain else None


def _best(source: Source, named: list[Rules], prefer: Rules | None) -> tuple[Reading, str]:
    """The reading, as one of the `named` variants if there are any, and a note that names it."""
    every: list[Ranked] = []
    favoured = FIRST_READ + ((prefer,) if prefer else ())  # if one fits, no other is taken
    for rules in named or VARIANTS:
        if rules.shape:
            every += _try_shape(source, rules, is_named=bool(named), is_chosen=rules is prefer)
        else:
            for sheet in source.sheets:
                every += _try(source, sheet, rules, is_named=bool(named), favoured=favoured)
    ranked = [found for found in every if found[1].draft.rules in favoured]
    if not any(rank[0] <= 0 for rank, _ in ranked):
        ranked = [(rank, it) for rank, it in every if named or not _is_mere_triangle(it, prefer)]
    deals = _other_deal(source, named[0]) if named and not named[0].shape else []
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
    return reading, _tell_game(reading, best, tied, every)


def _tell_game(reading: Reading, best: Rank, tied: list[Reading], every: list[Ranked]) -> str:
    """Which game it is read as, and which others fit. Those become the reading's `rivals`."""
    game = reading.draft.rules
    alike = [each.draft.rules for each in tied if game in FIRST_READ]
    alike = [each for each in FIRST_READ if each in alike and each is not game]
    fitting, ranks = [], []
    for rank, other in every:
        rules = other.draft.rules
        is_drawn = bool(rules.shape) and not (other.error or other.sheet.cost)
        is_as_good = not (rank[0] or best[0]) and rank[:-1] <= best[:-1]
        is_told = rules is game or (game in FIRST_READ and rules in FIRST_READ)
        if (is_drawn or is_as_good) and not is_told:
            fitting.append(rules)
            ranks.append((-1,) if is_drawn else rank[:-1])
    is_better = min(ranks + [best[:-1]]) < best[:-1]
    others = [rules for rules, rank in zip(fitting, ranks) if rank == min(ranks)]
    reading.rivals = alike + fitting
    names = joined([each.title for each in alike], "board.and")
    code = "board.read_as_tied" if alike else "board.read_as"
    told = say(code, game=game.title, others=names, count=len(alike))
    if others:
        told += " " + say("board.more_like" if is_better else "board.or_else", games=either(others))
    return told


def _widths_differ(one: Reading, other: Reading) -> bool:
    return len(one.draft.hidden) != len(other.draft.hidden)


def _check_size(text: str) -> None:
    if len(text) > SIZE_LIMIT:
        line = len(lines_of(text[:SIZE_LIMIT]))
        raise BoardError("board.too_long", line, limit=f"{SIZE_LIMIT:,}")


def _try_shape(source: Source, rules: Rules, *, is_named: bool, is_chosen: bool) -> list[Ranked]:
    """Rows that make a shape say more about the game than any fault in their cards."""
    found: list[Ranked] = []
    for sheet in shaped_sheets(source, rules, is_named=is_named or is_chosen):
        reading = ShapeReading(source, sheet, rules)
        odd, lacking = reading.oddness(), abs(reading.draft.lacking())
        if reading.error:
            if is_named or (is_chosen and not sheet.cost):
                found.append(((1, -2), reading))
        elif is_named or (is_chosen and not odd):
            found.append(((-1, reading.faults, lacking), reading))
        elif reading.faults:
            found.append(((1, -1, reading.faults), reading))
        else:
            found.append(((0, not reading.is_fresh, 0, odd, lacking), reading))
    return found


def _is_mere_triangle(reading: Reading, prefer: Rules | None) -> bool:
    """Lines of one to seven cards are Klondike's columns, even with a card lost."""
    rules = reading.draft.rules
    return bool(rules.shape and reading.sheet.cost) and rules is not prefer


def _try(
    source: Source, sheet: Sheet, rules: Rules, *, is_named: bool, favoured: tuple[Rules, ...]
) -> list[Ranked]:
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
    is_meant = not rules.has_stock and (is_named or rules in favoured)
    if not (rules.face_up or is_meant or _may_hide_cards(reading, is_named=is_named)):
        return []
    cost = sheet.cost + 2 * bool(short)
    if is_wrong:  # The nearer to a deal, the likelier that this is what was meant.
        rank = (1, min(reading.distance, 3), rules not in favoured, bool(reading.error))
        return [(rank + (reading.faults, reading.oddness(), cost), reading)]
    return [((0, not reading.is_fresh, short * is_padded, reading.oddness(), cost), reading)]


def _may_hide_cards(reading: Reading, *, is_named: bool) -> bool:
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
            rules not in FIRST_READ,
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
        code = "board.place_count" if named[0].shape else "board.column_count"
        return BoardError(code, line, shape=shape, game=named[0].name, count=count)
    return BoardError("board.no_game", line, shape=shape)
