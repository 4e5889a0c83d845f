"""The ways in which lines of cards may be columns: a line for each, or rows as on the table."""

from __future__ import annotations

from haven.boards.errors import BoardError
from haven.boards.sheet import COLUMNS, ROWS, Entry, Sheet, cards_in
from haven.words.catalogue import say


class Line:
    """`kind` is a pile's letter, `h` for a header of column names, or empty for plain cards."""

    def __init__(self, kind: str, entries: list[Entry], end: Entry) -> None:
        self.kind = kind
        self.entries = entries
        self.number = end.line
        self.fields = end.field + 1
        self.label: Entry | None = None  # a colon, or a number in `face`
        self.layout = ""  # as its label says

    def is_blank(self) -> bool:
        return not (self.kind or self.entries or self.label)


def sheets_of(body: list[Line], header: Line | None, layout: str) -> list[Sheet]:
    """`body` may have blank lines inside it. `layout` is binding, if given."""
    lines = [line for line in body if not line.is_blank()]
    rows = [line for line in lines if cards_in(line.entries)]
    layout = layout or max([line.layout for line in lines]) or (ROWS if header else "")
    as_rows = _as_rows(rows, header) if rows and layout != COLUMNS else []
    if layout == ROWS:
        return as_rows
    sheets = _as_columns(body, lines)
    if layout:
        return sheets
    counts = [len(cards_in(line.entries)) for line in rows]
    tapers = counts == sorted(counts, reverse=True)  # as rows always do
    for sheet in sheets:
        sheet.guesses.append(say("board.as_columns"))
        if tapers and any(not other.cost for other in as_rows):
            sheet.cost = -1  # Rows with holes in them, unless these are a fresh deal's columns.
    for sheet in as_rows:
        sheet.guesses.insert(0, say("board.as_rows"))
    return sheets + as_rows


def _as_columns(body: list[Line], lines: list[Line]) -> list[Sheet]:
    labels = [line.label for line in lines if line.label and line.label.text != ":"]
    if len(lines) == 1 and not labels:  # all on one line, with bars between them
        cards = cards_in(lines[0].entries)
        fields = range(cards[0].field, cards[-1].field + 1) if cards else range(0)
        return [Sheet([[card for card in cards if card.field == i] for i in fields], cost=1)]
    if labels:
        from_zero = any(not label.face or label.text[0] in "tT" for label in labels)
        columns: list[list[Entry]] = []
        for line in lines:
            if line.label:
                index = line.label.face - (not from_zero)
                if index < len(columns):
                    sheet = Sheet([], cost=1)
                    sheet.error = BoardError("board.out_of_order", line.number)
                    return [sheet]
                columns += [[] for _ in range(index + 1 - len(columns))]
            if columns:
                columns[-1] += cards_in(line.entries)
        return [Sheet(columns, cost=1)]
    # A blank line is an empty column, or nothing; or else every other one is.
    spaced: list[Line] = []
    blanks = 0
    for line in body:
        blanks = blanks + 1 if line.is_blank() else 0
        if blanks % 2 == 0:
            spaced.append(line)
    ways = {len(way): way for way in (spaced, lines, body)}
    return [Sheet([cards_in(line.entries) for line in ways[n]], cost=1) for n in sorted(ways)]


def _as_rows(rows: list[Line], header: Line | None) -> list[Sheet]:
    first = rows[0].entries
    names = header.entries if header else []
    counts = [len(line.entries) for line in rows]
    fields = [[entry.field for entry in line.entries] for line in rows]
    sheets = []
    if all(len(set(each)) == len(each) for each in fields) and max(counts) > 1:
        least = min([each[0] for each in fields])
        label = rows[0].label
        starts = {names[0].field} if names else {least, label.field + 1 if label else 0}
        for start in sorted(starts):
            places = [[field - start for field in each] for each in fields]
            if start <= least and any(each[-1] >= len(each) for each in places + [[0]]):
                sheets.append(_fill(rows, places, len(names)))
                sheets[-1].room = rows[0].fields - start - len(sheets[-1].columns)
                sheets[-1].cost += 2 * (start < least and not names)
        if any(not (sheet.error or sheet.cost) and len(sheet.columns) < 11 for sheet in sheets):
            return sheets

    marks = [entry.x for entry in (first if len(first) >= len(names) else names)]
    guides = [marks]
    steps = [b - a for a, b in zip(marks, marks[1:])]
    if steps and not names:  # A wide gap in the first row may be an empty column.
        pitch = max(sorted(steps)[len(steps) // 3], 2)
        wider = marks[:1]
        for x, step in zip(marks, steps):
            parts = max(int(step / pitch + 0.3), 1)
            wider += [x + step * (i + 1) / parts for i in range(parts)]
        guides += [wider] if len(marks) < len(wider) < 11 else []
    for guide in guides:
        sheets.append(_fill(rows, _line_up(rows, guide), max(len(guide), len(names))))
        sheets[-1].cost += len(guides) > 1 and guide is marks
        sheets[-1].room = rows[0].fields - 1 - first[-1].field
    if counts == list(range(len(rows), 0, -1)):  # Klondike's rows, without their indents
        sheets.append(_fill(rows, [list(range(i, len(rows))) for i in range(len(rows))], 0))
        sheets[-1].cost = -1
        sheets[-1].notes.append(say("board.as_triangle"))
    return sheets


def _line_up(rows: list[Line], guide: list[float]) -> list[list[int]]:
    """The column of each entry, by the full row above it. A doubtful row has none."""
    found = []
    for line in rows:
        xs = [entry.x for entry in line.entries]
        places = list(range(len(xs)))
        if len(xs) == len(guide):
            guide = xs
        elif len(xs) < len(guide):
            pitch = max((guide[-1] - guide[0]) / (len(guide) - 1), 1)
            misses = [[abs(x - mark) for mark in guide] for x in xs]
            nearest = [each.index(min(each)) for each in misses]
            stepped = nearest[:1]  # which a `10` among narrower cards does not throw out
            for a, b in zip(xs, xs[1:]):
                stepped.append(stepped[-1] + max(int((b - a) / pitch + 0.4), 1))
            if stepped != places:
                miss = max([min(each) for each in misses])
                is_sure = miss <= 0.5 or (stepped == nearest and miss < pitch * 0.45)
                places = nearest if is_sure and len(set(nearest)) == len(xs) else []
        found.append(places)
    return found


def _fill(rows: list[Line], places: list[list[int]], width: int) -> Sheet:
    width = max([width] + [each[-1] + 1 for each in places if each])
    sheet = Sheet([[] for _ in range(width)], ROWS, 1)
    for depth, (line, each) in enumerate(zip(rows, places)):
        if not each:
            sheet.cost = 0
            sheet.error = sheet.error or BoardError("board.not_aligned", line.number)
        for i, (entry, place) in enumerate(zip(line.entries, each)):
            if place > i or not entry.face:
                sheet.cost = 0  # Only rows have holes.
            if entry.face:
                if len(sheet.columns[place]) < depth and not sheet.error:
                    above = rows[depth - 1].number
                    sheet.error = BoardError("board.hole", above, number=place + 1)
                sheet.columns[place].append(entry)
    if sheet.cost and len(places[-1]) < width:
        sheet.guesses.append(say("board.from_the_left"))
    return sheet
