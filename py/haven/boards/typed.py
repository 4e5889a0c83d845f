"""Boards in plain text: which lines belong to which pile, and which are left for the columns."""

from __future__ import annotations

from haven.boards.errors import BoardError
from haven.boards.grids import sheets_of
from haven.boards.lines import HEADER, Line, read_line
from haven.boards.sheet import Entry, Rows, Source, cards_in
from haven.boards.spelling import MOST_ENTRIES, not_a_card
from haven.engine.cards import UNSEEN
from haven.words.catalogue import say


def read_typed(worded: list[list[Entry]], layout: str) -> Source:
    source = Source()
    lines = _read_lines(worded, source)
    taken = -1
    for guessing in (True, False):
        table = _Table(lines, guessing=guessing)
        if len(table.body) == taken:
            break
        taken = len(table.body)
        source.rows.append(table.rows())
        for kept, rest in _partings(table.body):
            for sheet in sheets_of(kept, table.header, layout):
                sheet.piles, sheet.rest = table.piles, sheet.rest + rest
                sheet.notes += table.notes
                sheet.only_fresh = sheet.only_fresh or bool(rest)
                sheet.cost += bool(sheet.rest) + (not guessing)
                source.sheets.append(sheet)
    return source


def _read_lines(worded: list[list[Entry]], source: Source) -> list[Line]:
    has_stars = any(word.text == "*" for words in worded for word in words[1:])
    lines: list[Line] = []
    entries = 0
    for words in worded:
        is_bullet = words[0].text == "*" and not has_stars
        is_comment = words[0].text == "#" and len(words) == 2 and not entries
        for line in [] if is_comment else read_line(words[int(is_bullet) :], source):
            entries += len(line.entries) or not line.is_blank()
            if entries > MOST_ENTRIES:
                raise BoardError("board.too_many", line.number)
            if not (len(lines) > 9 and all(each.is_blank() for each in lines[-10:] + [line])):
                lines.append(line)
    # A number labels a line only if other lines have one. Else it is a title, or has lost its suit.
    numbered = [line for line in lines if line.label and not line.layout]
    if len(numbered) > 2:
        return lines
    for line in numbered:
        if line.label and cards_in(line.entries):
            raise not_a_card(Entry(str(line.label.face), line.number))
    return [line for line in lines if line not in numbered]


class _Table:
    """The labelled `piles`, and the `body` of lines that make the columns, with their `header`.

    A pile may go on below its label. Above the columns, that takes `guessing`.
    """

    def __init__(self, lines: list[Line], *, guessing: bool) -> None:
        self.piles: dict[str, list[Entry]] = {}
        self.body: list[Line] = []
        self.header: Line | None = None
        self.notes: list[str] = []
        self._discards: list[Entry] = []
        orders = {}
        plain = [bool(line.entries) and not (line.kind or line.label) for line in lines] + [False]
        begun = False
        at = 0
        while at < len(lines):
            line, kind = lines[at], lines[at].kind
            at += 1
            if kind == HEADER:
                self.header = self.header or line
            elif not kind:
                self.body.append(line)
                begun = begun or not line.is_blank()
            elif kind != "t":
                pile = self.piles.setdefault(kind, [])
                size = len(pile)
                pile += line.entries
                orders[kind] = line.top_first
                if line.entries and kind in "cf":
                    continue
                start = at + (not line.entries and at < len(lines) and lines[at].is_blank())
                stop = plain.index(False, start)
                while begun and kind in "dsw" and stop < len(lines) and lines[stop].is_blank():
                    stop = plain.index(False, stop + 1)
                is_sure = begun or any(e.label or e.kind in (HEADER, "t") for e in lines[stop:])
                is_likely = any(a and b for a, b in zip(plain[stop:], plain[stop + 1 :]))
                if is_sure or (guessing and is_likely and (kind in "dsw" or stop == start + 1)):
                    pile += [entry for each in lines[start:stop] for entry in each.entries]
                    at = stop if stop > start else at
                self._discards += pile[size:] if line.is_discard else []
        faces = [[bool(entry.face) for entry in line.entries] for line in self.body]
        if all(each == [i % 2 == 0 for i in range(len(each))] for each in faces):  # `7H - 8S`
            for line in self.body:
                line.entries = cards_in(line.entries)
        for kind in "sw":
            pile, top_first = self.piles.get(kind, []), orders.get(kind)
            if top_first is None:
                top_first = kind == "s"
                if len([card for card in cards_in(pile) if card.face != UNSEEN]) > 1:
                    self.notes.append(say("board.order_" + kind))
            if top_first:
                pile.reverse()

    def rows(self) -> Rows:
        """A line without a card is none: only the last rows of a shape can be empty."""
        rows = Rows(self.piles, self.notes)
        rows.discards = self._discards
        for line in self.body:
            if cards_in(line.places):
                rows.lines.append(line.places)
                rows.fields.append(line.fields)
        return rows


def _partings(body: list[Line]) -> list[tuple[list[Line], list[Entry]]]:
    """The lines whole, and without the first or last few, which may be an unlabelled pile."""
    filled = [i for i, line in enumerate(body) if not line.is_blank()]
    ways = [(body, body[:0])] if filled else []
    if len(filled) > 3:
        breaks = [i for i in filled[1:] if i - 1 not in filled]
        ways += [(body[cut:], body[:cut]) for cut in set(filled[1:2] + breaks[:1])]
        ways += [(body[:cut], body[cut:]) for cut in set(filled[-1:] + breaks[-1:])]
    found = []
    for kept, rest in ways:
        cards = cards_in([entry for line in rest for entry in line.entries])
        if not rest or (cards and not any(line.label for line in rest)):
            found.append((kept, cards))
    return found
