"""One way of taking a text, tried as one variant."""

from __future__ import annotations

from typing import TYPE_CHECKING

from haven.boards.draft import Draft
from haven.boards.errors import BoardError
from haven.boards.faults import find_faults
from haven.boards.passes import mentions_passes
from haven.boards.sheet import DOWN, FIRST_READ, cards_in
from haven.engine.cards import ACE, KING, UNSEEN, make_card, rank_of, suit_of
from haven.engine.moves import builds_on
from haven.words.catalogue import say

if TYPE_CHECKING:
    from haven.boards.sheet import Entry, Sheet, Source
    from haven.engine.rules import Rules


class Reading:
    """`draft` may have faults, and `notes` are sentences on whatever was assumed.

    `lines` has the line of each card of the draft, and `seen` the stock cards already seen.
    `rivals` are the other variants that its notes name.
    """

    def __init__(self, source: Source, sheet: Sheet, rules: Rules) -> None:
        self.draft = Draft(rules)
        self.sheet = sheet
        self.notes = list(sheet.notes)
        self.lines: dict[str, list[int]] = {name: [] for name in self.draft.piles}
        self.seen: list[int] = []
        self.rivals: list[Rules] = []
        self.error = sheet.error
        self.faults = 0
        self._source, self._rules = source, rules
        self._dealt = rules.cards - sum(rules.columns) - rules.filled_cells  # to the stock
        heights = [len(cards) for cards in sheet.columns] + [0] * len(rules.columns)
        self.distance = sum([abs(a - b) for a, b in zip(heights, rules.columns)])  # from a deal
        self.is_fresh = False
        try:
            if not self.error:
                self._read()
                self._read_pass()
        except BoardError as error:
            self.error = error

    def _read(self) -> None:
        rules, sheet, piles = self._rules, self.sheet, self.draft.piles
        given = {kind: cards_in(sheet.piles.get(kind, [])) for kind in "cfsw"}
        cells = sheet.piles.get("c", [])
        if sheet.rest and rules.has_stock:
            given["s"] = list(reversed(sheet.rest)) + given["s"]
        cells = cells + ([] if rules.has_stock else sheet.rest)
        for i, entry in enumerate(cells):
            if entry.face:
                if i >= rules.cells:
                    code = "board.cell_count" if rules.cells else "board.no_cells"
                    raise BoardError(code, entry.line, game=rules.name, count=rules.cells)
                self._place(f"c{i}", [entry])
        for kind in "sw":
            if given[kind]:
                if kind not in piles:
                    raise BoardError("board.no_pile_" + kind, given[kind][0].line, game=rules.name)
                self._place(kind, given[kind])
        self._place_foundations(given["f"])
        for i, cards in enumerate(sheet.columns):
            self._place(f"t{i}", cards)
        in_cells = len(cards_in(cells))
        self.is_fresh = not (self.distance or given["f"]) and in_cells == rules.filled_cells
        is_marked = self._turn_down()
        if rules.draw and self._source.stock_seen and (is_marked or not self.is_fresh):
            self.seen = [
                card.face for card in given["s"] if card.mark != DOWN and card.face != UNSEEN
            ]
        if not self._source.doubt:
            self._complete()
        self.faults = len(find_faults(self.draft))
        if sheet.rest:
            self.notes.append(say("board.rest_s" if rules.has_stock else "board.rest_c"))
        if not self.is_fresh:
            self.notes = sheet.guesses + self.notes
        if len(sheet.columns) + max(sheet.room, 0) < len(rules.columns):
            self.notes.append(say("board.padded", count=len(rules.columns) - len(sheet.columns)))

    def _read_pass(self) -> None:
        """Where passes are not limited, they are not counted."""
        rules, source = self._rules, self._source
        is_first = (self.is_fresh or source.marks_all) and not mentions_passes(source.title)
        if source.given_pass and rules.passes:
            self.draft.redeals = source.given_pass.redeals(rules)
        elif rules.passes > 1 and not is_first:
            self.notes.append(say("board.first_pass", count=rules.passes))

    def _place(self, name: str, cards: list[Entry]) -> None:
        self.draft.piles[name] = [card.face for card in cards]
        self.lines[name] = [card.line for card in cards]

    def _place_foundations(self, cards: list[Entry]) -> None:
        """Each is given by its top card, or in full from the ace."""
        rules = self._rules
        tops: list[Entry] = []
        goes_on = False
        for card in cards:
            goes_on = goes_on and card.face == tops[-1].face + 1
            tops[len(tops) - goes_on :] = [card]
            goes_on = goes_on or rank_of(card.face) == ACE
        for i, top in enumerate(tops):
            height, suit = rank_of(top.face), suit_of(top.face)
            name = f"f{i if rules.whole_runs_home else suit}"
            if top.face == UNSEEN or self.draft.piles.get(name) != []:
                raise BoardError("board.bad_foundations", top.line, word=top.text[:20])
            height = KING if rules.whole_runs_home and height == ACE else height
            self._fill_foundation(name, suit, height, top.line)

    def _fill_foundation(self, name: str, suit: int, height: int, line: int) -> None:
        self.draft.piles[name] = [make_card(rank + 1, suit) for rank in range(height)]
        self.lines[name] = [line] * height

    def _turn_down(self) -> bool:
        """Whether the text says which cards are face down."""
        rules, hidden = self._rules, self.draft.hidden
        for i, cards in enumerate(self.sheet.columns):
            is_decorated = rules.face_up or not cards or cards[-1].mark
            down = [
                card.mark == DOWN
                or (card.face == UNSEEN and not rules.face_up)
                or bool(card.mark and not is_decorated)
                for card in cards
            ] + [False]
            hidden[i] = down.index(False)
            for card, is_down in zip(cards[hidden[i] :], down[hidden[i] :]):
                if is_down and card.face != UNSEEN:
                    raise BoardError("board.down_on_up", card.line, number=i + 1)
            hidden[i] = min(hidden[i], max(len(cards) - 1, 0))
        if any(hidden) or rules.face_up or self._source.marks_all:
            return True
        if self.is_fresh:
            hidden[:] = [max(size - rules.shown, 0) for size in rules.columns]
        elif rules.draw:  # where face-up cards always make a run
            hidden[:] = [self._run_start(i) for i in range(len(hidden))]
        if self.is_fresh or any(hidden):
            self.notes.append(say("board.down_as_dealt" if self.is_fresh else "board.down_to_run"))
        elif not rules.draw:
            self.notes.append(say("board.none_down"))
        return False

    def _run_start(self, column: int) -> int:
        cards = self.draft.piles[f"t{column}"]
        start = max(len(cards) - 1, 0)
        while start and builds_on(self._rules.build, cards[start], cards[start - 1]):
            start -= 1
        return start

    def _complete(self) -> None:
        """Supply a stock or foundations that were left out, if nothing else can be meant."""
        rules, draft, given = self._rules, self.draft, self.sheet.piles
        left, lacking = draft.left(), draft.lacking()
        unknown = len(left) - lacking
        if lacking <= 0 or draft.unknown() != unknown:
            return
        if (
            rules.has_stock
            and not (given.get("s") or self.sheet.rest)
            and (unknown or self.is_fresh)
        ):
            if self._may_be_stock(lacking):
                draft.piles["s"], self.lines["s"] = [UNSEEN] * lacking, [0] * lacking
                self.notes.append(say("board.stock_left", count=lacking))
            return
        # In a deal with a line or a card lost, no column is longer than it was dealt.
        is_played = all(
            any(len(cards) > dealt for cards, dealt in zip(self.sheet.columns, each.columns))
            for each in FIRST_READ + (rules,)
            if len(each.columns) == len(rules.columns)
        )
        is_low = all(rank_of(face) == ACE or face - 1 in left for face in left)
        if is_played and is_low and not (unknown or "f" in given or rules.whole_runs_home):
            for face in left:
                self._fill_foundation(f"f{suit_of(face)}", suit_of(face), rank_of(face), 0)
            self.notes.append(say("board.home_left", count=lacking))

    def _may_be_stock(self, count: int) -> bool:
        rules, gone = self._rules, self._dealt - count
        if rules.draw:
            return gone >= len(self.draft.piles["w"])
        return gone >= 0 and (not count or gone % len(rules.columns) == 0)

    def oddness(self) -> int:
        """How many things about the table could not come of playing this variant."""
        rules, draft, given = self._rules, self.draft, self.sheet.piles
        odd = [len(given.get("c", [])) > rules.cells, "w" in given and not rules.draw]
        if rules.has_stock:
            odd.append(not self._may_be_stock(len(draft.piles["s"])))
        if not rules.face_up:
            odd.append("s" in given and not rules.has_stock)
            for i, down in enumerate(draft.hidden):
                odd.append(down > max(rules.columns[i] - rules.shown, 0))
                odd.append(bool(rules.draw) and self._run_start(i) > down)
        return sum(odd)

    def last_line(self) -> int:
        return max([1] + [line for lines in self.lines.values() for line in lines])
