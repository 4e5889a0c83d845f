"""Boards in plain text: which lines are labelled piles, which are columns, and which are prose."""

from __future__ import annotations

from haven.boards.errors import BoardError
from haven.boards.grids import Line, sheets_of
from haven.boards.sheet import COLUMNS, ROWS, Entry, Source, cards_in
from haven.boards.spelling import bare, cards_of, is_card_like, is_number, not_a_card, shown
from haven.engine.cards import UNSEEN
from haven.words.catalogue import say

_LABELS = {
    word: kind
    for kind, words in (
        ("c", "cell cells freecell freecells fc reserve reserves towers"),
        ("f", "foundation foundations founds home homes homecells finished completed"),
        ("s", "stock stockpile talon deck drawpile"),
        ("w", "waste wastepile discard discards"),
        ("t", "tableau columns cascades piles stacks"),
    )
    for word in words.split()
}
_COLUMN_WORDS = ("column", "col", "pile", "stack", "cascade", "tableau", "t", "c", "p")
_MOST_ENTRIES = 400


def read_typed(worded: list[list[Entry]], layout: str) -> Source:
    source = Source()
    has_stars = any(word.text == "*" for words in worded for word in words[1:])
    lines: list[Line] = []
    entries = 0
    for words in worded:
        is_bullet = words[0].text == "*" and not has_stars
        is_comment = words[0].text == "#" and len(words) == 2 and not entries
        for line in [] if is_comment else _read_line(words[is_bullet:], source):
            lines.append(line)
            entries += len(line.entries) + bool(line.label)
            if entries > _MOST_ENTRIES:
                raise BoardError("board.too_many", line.number)
    _drop_false_labels(lines)
    taken = -1
    for guessing in (True, False):
        piles, body, header = _arrange(lines, source, guessing)
        if body and len(body) != taken:
            for kept, rest in _partings(body):
                for sheet in sheets_of(kept, header, layout):
                    sheet.piles, sheet.rest = piles, rest
                    sheet.cost += 0 if guessing or sheet.cost < 0 else 1
                    source.sheets.append(sheet)
        taken = len(body)
    return source


def _read_line(words: list[Entry], source: Source) -> list[Line]:
    """Prose makes no line, and several labelled piles make one each."""
    end = words.pop()
    texts = [bare(word) for word in words]
    found = _header(words, texts, end) or _labelled(words, texts, end, source)
    if found:
        return found
    line = Line("", [], end)
    rest = _take_label(line, words, texts)
    line.entries, others = cards_of(rest)
    if others and not line.label and others[0] is words[0] and _is_label(texts[0]):
        line.label = Entry("", end.line, face=int(texts[0]))
        line.label.field = others.pop(0).field
    cards = len(cards_in(line.entries))
    if not others:
        is_rule = len(line.entries) > 1 or any(
            e.text[:3] in "---===___" for e in line.entries[:1] if e.text[2:]
        )
        return (
            [] if is_rule and not (cards or (line.layout and words[1].text[0] != "-")) else [line]
        )
    slips = [word for word in others if is_card_like(word)]
    if cards > 2 * len(others) or (cards and line.layout):
        source.doubt = not_a_card(others[0])
        raise source.doubt
    if len(slips) > 3 and all(not_a_card(word).code == "board.no_suit" for word in others):
        source.doubt = source.doubt or BoardError("board.no_suits", end.line)
    elif 2 * (cards + len(slips)) > len(rest) or cards > 1:
        source.doubt = source.doubt or not_a_card((slips or others)[0])
    source.title += texts
    if " ".join([word.text for word in words]) == say("board.legend"):
        source.marks_all = True
    return []


def _is_label(text: str) -> bool:
    return is_number(text) and len(text) < 3 and int(text) < 30


def _split(text: str) -> tuple[str, str]:
    """`col3` as `col` and `3`."""
    name = text.rstrip("0123456789")
    return name.strip("#_-."), text[len(name) :]


def _header(words: list[Entry], texts: list[str], end: Entry) -> list[Line]:
    """Names that count up along the line: `1 2 3`, `t0 t1 t2`, `Column 1, Column 2` or `A B C`."""
    parts = [_split(text) for text in texts]
    counted = [(word, digits) for word, (_, digits) in zip(words, parts) if digits]
    numbers = " ".join([digits for _, digits in counted]) + " "
    names = {name for name, _ in parts} - {"", ":", "row"}
    if len(words) > 6 and "abcdefghij".startswith("".join(texts)):
        return [Line("h", words, end)]
    if len(counted) < 4 or len(names) > 1 or not numbers.startswith(("0 1", "1 2")):
        return []
    if numbers not in "0 1 2 3 4 5 6 7 8 9 10 11 12 13 " and numbers != "1 2 3 4 5 6 7 8 9 0 ":
        return []
    name = "".join(names)
    kind = "c" if name == "c" and numbers[0] == "0" else _LABELS.get(name, "t")
    if kind != "t":
        return [Line(kind, [], end)]
    is_suit = name in ("c", "d", "h", "s") and len(counted) < 7
    return [] if is_suit else [Line("h", [word for word, _ in counted], end)]


def _take_label(line: Line, words: list[Entry], texts: list[str]) -> list[Entry]:
    """What follows `:`, `3:`, `3.`, `C:`, `t2`, `Column 3` or `Row 3`."""
    texts = texts + ["", "", ""]
    if texts[0] == ":":
        line.label, line.layout = words[0], COLUMNS
        return words[1:]
    at = int(texts[0] in ("-", "*", "#", "##", "###") and _split(texts[1])[0] in _COLUMN_WORDS[:6])
    name, digits = _split(texts[at])
    if name and not digits and _is_label(_split(texts[at + 1])[1]) and len(name) > 1:
        at += 1
        digits = texts[at].lstrip("#")
    has_colon = texts[at + 1] == ":"
    if has_colon and not digits and len(name) == 1 and name in "abcdefghij":
        name, digits = "", str(ord(name) - 96)
    if name in _COLUMN_WORDS:
        is_label = name != "c" or has_colon
    else:
        is_label = name == "row" or (
            not name and (has_colon or words[0].text[-1] == ".") if words else False
        )
    if not (is_label and _is_label(digits)):
        return words
    line.label = Entry(name, line.number, face=int(digits))
    line.label.field = words[at].field
    line.layout = ROWS if name == "row" else COLUMNS if name else ""
    if (
        name
        and ":" in texts[at : at + 5]
        and not cards_in(cards_of(words[at + 1 : texts.index(":")][-1:])[0])
    ):
        at = texts.index(":")  # past a remark such as `(7 cards)`
    return words[at + 1 :]


def _drop_false_labels(lines: list[Line]) -> None:
    """A number labels a line only if the other lines have one. Else it is a card with no suit."""
    plain = [line for line in lines if not line.kind and line.entries and not line.label]
    numbered = [line for line in lines if line.label and not line.layout]
    if len(numbered) < 3 and plain:
        for line in numbered:
            if line.label and cards_in(line.entries):
                raise not_a_card(Entry(str(line.label.face), line.number))
            lines.remove(line)


def _labelled(words: list[Entry], texts: list[str], end: Entry, source: Source) -> list[Line]:
    """Piles such as `Free cells: 6S - QD`, or nothing if the line only begins like one."""
    starts = []  # of each label and of what follows it, and its word
    at = 0
    while at < len(words):
        pair = "".join(texts[at : at + 2]).replace("-", "")
        size = 2 if pair in _LABELS and texts[at + 1 : at + 2] not in ([], ["-"]) else 1
        name = pair if size == 2 else texts[at].replace("-", "")
        if name in _LABELS:
            starts.append((at, at + size, name))
        elif not starts and texts[at].strip("#*-"):
            return []
        at += size
    lines = []
    for (_, first, name), (last, _, _) in zip(starts, starts[1:] + [(len(words), 0, "")]):
        kind, remark, part = _LABELS[name], texts[first:last], words[first:last]
        colon = remark.index(":") if ":" in remark else -1
        if colon > 0 and remark[colon - 1] in ("c", "d", "h", "s"):  # as in `Home H:4`
            colon = -1
        remark, part = remark[: max(colon, 0)], part[colon + 1 :]
        if kind == "s" and len(part) == 1 and is_number(part[0].text):
            part = part + [Entry("cards", end.line)]
        entries, others = cards_of(part, zeros=kind == "f")
        others = [word for word in others if bare(word) not in ("0", "pile")]
        if kind == "t" and (entries or others or (remark[:1] and is_number(remark[0]))):
            return []
        if name == "freecell" and (others or not entries):  # the game
            return []
        if others:
            error = not_a_card(others[0])
            if kind == "f":
                error = BoardError("board.bad_foundations", end.line, word=shown(others[0]))
            if colon >= 0 or cards_in(entries):
                raise error
            return []
        line = Line(kind, entries, end)
        ends = [word for word in remark if word in ("top", "next", "dealt", "drawn", "bottom")]
        if name == "talon":
            source.draw, source.stock_seen = 1, False
        if ends or name == "talon":
            line.layout = "top" if (ends[:1] == ["bottom"]) == ("last" in remark) else "bottom"
        lines.append(line)
    return lines


def _arrange(
    lines: list[Line], source: Source, guessing: bool
) -> tuple[dict[str, list[Entry]], list[Line], Line | None]:
    """The labelled piles, the lines of the columns, and their header.

    A pile may go on below its label. Above the columns, that is a guess.
    """
    piles: dict[str, list[Entry]] = {}
    orders: dict[str, str] = {}
    body: list[Line] = []
    header = None
    is_plain = [bool(line.entries and not (line.kind or line.label)) for line in lines] + [False]
    at = 0
    while at < len(lines):
        line, kind = lines[at], lines[at].kind
        at += 1
        if kind == "h":
            header = header or line
        elif not kind and (body or not line.is_blank()):
            body.append(line)
        elif kind not in "t":
            pile = piles.setdefault(kind, [])
            pile += line.entries
            orders[kind] = line.layout
            if line.entries and kind in "cf":
                continue
            start = at + (not line.entries and at < len(lines) and lines[at].is_blank())
            stop = is_plain.index(False, start)
            is_sure = body or any(each.label or each.kind in ("h", "t") for each in lines[stop:])
            is_likely = any(a and b for a, b in zip(is_plain[stop:], is_plain[stop + 1 :]))
            if is_sure or (guessing and is_likely and (kind in "sw" or stop == start + 1)):
                pile += [entry for each in lines[start:stop] for entry in each.entries]
                at = stop
    while body and body[-1].is_blank():
        body.pop()
    for kind, usual, note in (
        ("s", "top", "board.stock_order"),
        ("w", "bottom", "board.waste_order"),
    ):
        named = [entry for entry in cards_in(piles.get(kind, [])) if entry.face != UNSEEN]
        if len(named) > 1 and not orders[kind] and say(note) not in source.notes:
            source.notes.append(say(note))
        if kind in piles and (orders[kind] or usual) == "top":
            piles[kind].reverse()
    return piles, body, header


def _partings(body: list[Line]) -> list[tuple[list[Line], list[Entry]]]:
    """The lines whole, and without the first or last few, which may be an unlabelled pile."""
    blanks = [i for i, line in enumerate(body) if line.is_blank()]
    ways = [(body, body[:0])]
    if len(body) > 3:
        ways += [(body[cut:], body[:cut]) for cut in set([1] + blanks[:1])]
        ways += [(body[:cut], body[cut:]) for cut in set([len(body) - 1] + blanks[-1:])]
    return [
        (kept, cards_in([entry for line in rest for entry in line.entries]))
        for kept, rest in ways
        if not rest
        or (
            all(line.entries or line.is_blank() for line in rest)
            and not any(line.label for line in rest)
        )
    ]
