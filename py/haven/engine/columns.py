"""The mechanics of games whose cards are built in columns and go home to foundations."""

from typing import Iterable, Sequence

from haven.engine.cards import (
    ACE,
    KING,
    NO_CARD,
    SUITS,
    is_red,
    make_card,
    rank_of,
    suit_of,
    twin_of,
)
from haven.engine.move import CELLS, COLUMNS, DEAL, PLACES, Move, Refusal, source_pile
from haven.engine.position import Pile, Position
from haven.engine.rules import ALTERNATE, SAME_SUIT
from haven.engine.talon import can_turn


class Columns:
    spots: Sequence[tuple[int, int]] = ()  # each overlapping place's row, and left in half cards
    hides_covered = True  # whether a card may lie face down until it is free
    starts_waste = 0  # cards dealt onto it
    piles_name, end_name = "columns", "the last card of column"  # for errors

    def lift(self, position: Position, source: str, count: int) -> Pile:
        rules, kind = position.rules, source[0]
        if kind == "s":
            raise Refusal("refusal.deal_it" if rules.has_stock else "refusal.no_stock")
        if kind == "f" and not rules.takes_back:
            raise Refusal("refusal.stays_home")
        _require_pile(position, source)
        cards = position.pile(source_pile(source) if kind == "f" else source)
        if not cards or count < 1:
            raise Refusal("refusal.no_card")
        if count > 1:
            if kind != "t":
                raise Refusal("refusal.top_card_only")
            if count > len(cards):
                raise Refusal("refusal.too_few_cards")
            column = int(source[1:])
            if count > len(cards) - position.hidden[column]:
                raise Refusal("refusal.face_down")
            if not (rules.moves_runs or rules.run_shortcut):
                raise Refusal("refusal.one_at_a_time")
            if count > lift_limit(position, column):
                if rules.run_build == ALTERNATE:
                    raise Refusal("refusal.run_must_alternate")
                raise Refusal("refusal.run_must_be_in_suit")
        return cards[-count:]

    def check_landing(self, position: Position, move: Move, cards: Pile) -> None:
        if move.mate:
            raise Refusal("refusal.no_pairs")
        _require_pile(position, move.target)
        kind = move.target[0]
        if kind == "f" and move.source[0] == "f":
            raise Refusal("refusal.already_home")
        if move.source == move.target:
            raise Refusal("refusal.already_there")
        if kind == "t":
            if not fits_column(position, cards[0], column := int(move.target[1:])):
                _refuse_column(position, cards[0], column)
        elif kind == "f":
            _check_foundation(position, cards)
        elif kind != "c":
            raise Refusal("refusal.onto_stock")
        elif move.source[0] == "c":
            raise Refusal("refusal.cell_to_cell")
        elif len(cards) > 1 or position.cells[int(move.target[1:])]:
            raise Refusal("refusal.cell_holds_one")

    def carry(self, position: Position, move: Move, cards: Pile) -> Position:
        columns, cells = list(position.columns), position.cells
        waste, homes, held = position.waste, position.foundations, position.held
        changed = []
        if held:
            held = tuple([card for card in held if card not in cards])

        kind = move.source[0]
        if kind == "t":
            column = int(move.source[1:])
            columns[column] = columns[column][: -len(cards)]
            changed.append(column)
        elif kind == "c":
            cell = int(move.source[1:])
            cells = cells[:cell] + (NO_CARD,) + cells[cell + 1 :]
        elif kind == "w":
            waste = waste[:-1]
        else:
            suit = suit_of(cards[0])
            homes = homes[:suit] + (homes[suit][:-1],) + homes[suit + 1 :]
            held += cards

        kind = move.target[0]
        if kind == "t":
            column = int(move.target[1:])
            columns[column] += cards
            changed.append(column)
        elif kind == "c":
            cell = int(move.target[1:])
            cells = cells[:cell] + cards + cells[cell + 1 :]
        else:
            suit = suit_of(cards[0])
            homes = homes[:suit] + (homes[suit] + cards,) + homes[suit + 1 :]

        after = Position(
            position.rules, tuple(columns), position.hidden, cells,
            position.stock, waste, homes, held, position.redeals,
        )  # fmt: skip
        return self.settle(after, changed)

    def settle(self, position: Position, changed: Iterable[int]) -> Position:
        """What happens by itself in the `changed` columns: cards turn and whole runs leave."""
        for column in changed:
            while True:
                cards, hidden = position.columns[column], position.hidden
                columns, foundations = position.columns, position.foundations
                if cards and hidden[column] >= len(cards):
                    hidden = hidden[:column] + (len(cards) - 1,) + hidden[column + 1 :]
                elif (
                    len(cards) >= KING
                    and position.rules.whole_runs_home
                    and run_length(position, column) == KING
                ):
                    free = foundations.index(())
                    run = tuple(reversed(cards[-KING:]))
                    foundations = foundations[:free] + (run,) + foundations[free + 1 :]
                    columns = columns[:column] + (cards[:-KING],) + columns[column + 1 :]
                else:
                    break
                position = Position(
                    position.rules, columns, hidden, position.cells,
                    position.stock, position.waste, foundations, position.held, position.redeals,
                )  # fmt: skip
        return position

    def deal_row(self, position: Position) -> Position:
        if not position.stock:
            raise Refusal("refusal.no_redeal")
        if not can_deal(position):
            if sum(map(len, position.columns)) < len(position.columns):
                raise Refusal("refusal.too_few_to_deal")
            raise Refusal("refusal.fill_before_dealing")
        columns = list(position.columns)
        count = min(len(columns), len(position.stock))
        for i in range(count):
            columns[i] += (position.stock[-1 - i],)
        after = Position(
            position.rules, tuple(columns), position.hidden, position.cells,
            position.stock[:-count], position.waste, position.foundations,
        )  # fmt: skip
        return self.settle(after, range(count))

    def loose_cards(self, position: Position) -> list[tuple[str, int]]:
        found = [(COLUMNS[i], cards[-1]) for i, cards in enumerate(position.columns) if cards]
        found += [(CELLS[i], card) for i, card in enumerate(position.cells) if card]
        if position.waste:
            found.append(("w", position.waste[-1]))
        return found

    def landings(self, position: Position, source: str) -> list[str]:
        """Every target that is worth trying for its cards."""
        return ["f"] + list(CELLS[: len(position.cells)] + COLUMNS[: len(position.columns)])

    def legal_moves(self, position: Position) -> list[Move]:
        rules = position.rules
        loose = self.loose_cards(position)
        moves = [Move(source, "f") for source, card in loose if fits_home(position, card)]

        lifted = [(source, card, 1) for source, card in loose]
        if rules.moves_runs:
            for i, cards in enumerate(position.columns):
                counts = range(2, lift_limit(position, i) + 1)
                lifted += [(COLUMNS[i], cards[-n], n) for n in counts]
        if rules.takes_back:
            lifted += [
                ("f" + SUITS[i], pile[-1], 1) for i, pile in enumerate(position.foundations) if pile
            ]
        # Only an empty column, or one that ends a rank higher, is worth asking about.
        ends = [(cards[-1] & 15) - 1 if cards else -1 for cards in position.columns]
        for at, card, count in lifted:
            rank = card & 15
            for i, end in enumerate(ends):
                if (end == rank or end < 0) and at != COLUMNS[i] and fits_column(position, card, i):
                    moves.append(Move(at, COLUMNS[i], count))

        free = [CELLS[i] for i, card in enumerate(position.cells) if not card]
        moves += [Move(source, cell) for source, _ in loose if source[0] == "t" for cell in free]
        if can_deal(position):
            moves.append(DEAL)
        return moves

    def safe_move(self, position: Position) -> Move | None:
        rules = position.rules
        if rules.whole_runs_home or (rules.deals_rows and position.stock):
            return None
        sources = self.safe_cards(position)
        return Move(sources[0], "f") if sources else None

    def finishing_move(self, position: Position) -> Move | None:
        if position.rules.whole_runs_home:
            return _join(position)
        loose = self.loose_cards(position)
        found = [(rank_of(card), at) for at, card in loose if fits_home(position, card)]
        return Move(min(found)[1], "f") if found else None

    def toward(self, position: Position, card: int, onto: int, move: Move) -> Move | None:
        """The next move toward what a plan's `move` did with `card` and `onto`, if any."""
        target = move.target
        source, count = locate(position, card)
        if source == "s" or (source == "w" and count > 1):
            return DEAL
        onto_pile, onto_depth = locate(position, onto) if onto else ("", 0)
        onto_home = onto_pile == "f"
        if onto_home and count > 1 and source != "f" and position.rules.lifts_any:
            # What lies on the card is no run that could go home. The other of that colour may do.
            onto_pile, onto_depth = locate(position, twin_of(onto))
            onto_home = False
        if source == "f":
            if target == "f" or move.source[0] != "f" or count > 1 or onto_home:
                return None
            source = "f" + SUITS[suit_of(card)]
        if target == "f" or onto_home:
            # Its landing place went home as a safe card, so this card and its run can go there too.
            return Move(source, "f")
        if target[0] == "c":
            cell = _vacant(position.cells, CELLS, target)
            return None if source[0] == "c" else Move(source, cell)
        if onto:
            if onto_pile == source and onto_depth == count + 1:
                return None
            return Move(source, onto_pile if onto_pile[0] == "t" else source, count)
        heads = source[0] == "t" and count == len(position.pile(source))
        # Heading any column will do, unless the stock has yet to deal onto them.
        if heads and (source == target or not order_matters(position) or position.pile(target)):
            return None
        return Move(source, _vacant(position.columns, COLUMNS, target), count)

    def safe_cards(self, position: Position) -> list[str]:
        """The piles whose top card could go home safely, lowest card first."""
        found = [
            (rank_of(card), source)
            for source, card in self.loose_cards(position)
            if fits_home(position, card)
            and is_safe(position, card)
            and card not in position.held
            # Taking a card from a waste dealt in threes changes which cards come up.
            and not (source == "w" and position.rules.draw > 1)
        ]
        return [source for _, source in sorted(found)]


def builds_on(build: str, card: int, below: int) -> bool:
    """Whether `card` may lie on `below` under a building rule."""
    if (card & 15) + 1 != below & 15:
        return False
    if build == SAME_SUIT:
        return card & 48 == below & 48
    return build != ALTERNATE or is_red(card) != is_red(below)


def run_length(position: Position, column: int) -> int:
    """How many cards at the end of a column are face up and form a run."""
    cards = position.columns[column]
    first, build = position.hidden[column], position.rules.run_build
    start = len(cards) - 1
    while start > first and builds_on(build, cards[start], cards[start - 1]):
        start -= 1
    return len(cards) - start if cards else 0


def lift_limit(position: Position, column: int) -> int:
    """The most cards that can be picked up from a column."""
    if position.rules.lifts_any:
        return len(position.columns[column]) - position.hidden[column]
    return run_length(position, column)


def fits_column(position: Position, card: int, column: int) -> bool:
    cards = position.columns[column]
    if cards:
        return builds_on(position.rules.build, card, cards[-1])
    return not position.rules.kings_only or rank_of(card) == KING


def fits_home(position: Position, card: int) -> bool:
    if position.rules.whole_runs_home:
        return False
    return len(position.foundations[suit_of(card)]) + 1 == rank_of(card)


def can_deal(position: Position) -> bool:
    if position.rules.deals_rows:
        return bool(position.stock) and all(position.columns)
    return can_turn(position)


def _require_pile(position: Position, name: str) -> None:
    kind = name[0]
    if kind == "t" and int(name[1:]) >= len(position.columns):
        raise Refusal("refusal.no_such_column")
    if kind == "c" and int(name[1:]) >= len(position.cells):
        raise Refusal("refusal.no_such_cell")
    if kind == "w" and not position.rules.draw:
        raise Refusal("refusal.no_waste")


def _refuse_column(position: Position, card: int, column: int) -> None:
    if not position.columns[column]:
        raise Refusal("refusal.kings_only")
    below = position.columns[column][-1]
    if rank_of(below) == ACE:
        raise Refusal("refusal.onto_ace")
    if rank_of(card) + 1 != rank_of(below):
        code = "refusal.wrong_rank"
    elif position.rules.build == ALTERNATE:
        code = "refusal.wrong_colour"
    else:
        code = "refusal.wrong_suit"
    raise Refusal(code, card=card, onto_card=below)


def _check_foundation(position: Position, cards: Pile) -> None:
    if position.rules.whole_runs_home:
        raise Refusal("refusal.whole_runs_home")
    if len(cards) > 1:
        raise Refusal("refusal.home_one_by_one")
    if not fits_home(position, cards[0]):
        suit = suit_of(cards[0])
        wanted = make_card(len(position.foundations[suit]) + 1, suit)
        raise Refusal("refusal.home_needs", card=wanted, lifted_card=cards[0])


def is_safe(position: Position, card: int) -> bool:
    """Whether no win can need this card in a column, the stock aside.

    With alternating colours, whatever could be built on it can go home instead. Where any card
    lifts, that one may be covered and need the place, so it must be home already.
    """
    rank, suit = rank_of(card), suit_of(card)
    if position.rules.build == SAME_SUIT:
        return True
    home = position.foundations
    opposite = min(len(home[suit ^ 1]), len(home[suit ^ 2]))
    if position.rules.lifts_any:
        return rank <= opposite + 1
    return rank <= opposite + 2 and rank <= len(home[suit ^ 3]) + 3


def _join(position: Position) -> Move | None:
    """A whole run onto the next card of its suit, preferring the join that uncovers most.

    Between equals, it keeps the run off a king's, which nothing could move aside again.
    """
    columns = position.columns
    runs = [(i, run_length(position, i)) for i, cards in enumerate(columns) if cards]
    joins = []
    for i, count in runs:
        for j, length in runs:
            if builds_on(SAME_SUIT, columns[i][-count], columns[j][-1]):
                covers = len(columns[j]) > length
                uncovered = (len(columns[i]) > count) + (covers and count + length == KING)
                on_king = rank_of(columns[j][-length]) == KING
                joins.append((-uncovered, on_king, covers, i, j, count))
    if not joins:
        return None
    i, j, count = min(joins)[3:]
    return Move(COLUMNS[i], COLUMNS[j], count)


def order_matters(position: Position) -> bool:
    """Whether columns differ by their place, as they do while the stock will deal onto them."""
    return position.rules.deals_rows and bool(position.stock)


def _vacant(piles: Sequence[object], names: tuple[str, ...], preferred: str) -> str:
    empty = [names[i] for i, pile in enumerate(piles) if not pile]
    return preferred if preferred in empty or not empty else empty[0]


def locate(position: Position, card: int) -> tuple[str, int]:
    """A card's pile (`f` for any foundation) and its depth there, 1 on top."""
    for i, cards in enumerate(position.columns):
        if card in cards:
            return PLACES[i], len(cards) - cards.index(card)
    if card in position.cells:
        return CELLS[position.cells.index(card)], 1
    if card in position.waste:
        return "w", len(position.waste) - position.waste.index(card)
    for cards in position.foundations:
        if card in cards:
            return "f", len(cards) - cards.index(card)
    return "s", 0
