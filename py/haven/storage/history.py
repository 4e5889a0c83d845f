"""A game's steps, with undo and redo."""

from __future__ import annotations

from typing import Any, Callable

from haven.engine.autoplay import autoplay
from haven.engine.cards import NotationError
from haven.engine.moves import Move, play, replay
from haven.engine.notation import pack_line, unpack_line
from haven.engine.plan import Work
from haven.engine.position import Position
from haven.engine.rules import Rules
from haven.engine.runs import single_moves
from haven.storage.trail import Trail

UNLISTED = 0  # among the coach's steps, where it is only known that it made some
_HOME = "z"  # a packed move's target


class Entry:
    """A position, and the step that led to it: an action and the automatic moves it set off."""

    score: tuple[int, int] | None = None  # points, and passes or a streak, once worked out
    is_played = True  # whether it has its position yet

    def __init__(self, position: Position, step: str = "") -> None:
        self.position = position
        self.step = step  # packed moves, with "-" before the automatic ones

    def moves(self) -> list[Move]:
        return unpack_line(self.step.replace("-", ""))

    def action(self, before: Position) -> Move | None:
        """What the player did, with a cell game's run as one move. None for Auto-finish."""
        moves = unpack_line(self.step.split("-")[0])
        if len(moves) < 2:
            return moves[0] if moves else None
        source, target = moves[0].source, moves[-1].target
        return Move(source, target, _carried(moves))


class _Unplayed(Entry):
    """A saved step that goes through the engine only when its position is first asked for."""

    is_played = False

    def __init__(self, before: Entry, step: str) -> None:
        self.before = before
        self.step = step

    def settle(self, position: Position) -> None:
        self.position, self.is_played = position, True

    def __getattr__(self, name: str) -> Any:
        if name != "position":
            raise AttributeError(name)
        waiting: list[_Unplayed] = []
        entry: Entry = self
        while isinstance(entry, _Unplayed) and not entry.is_played:
            waiting.append(entry)
            entry = entry.before
        for each in reversed(waiting):
            each.settle(replay(each.before.position, each.moves()))
        return self.position


class History:
    """Entry 0 is the deal. Entries after the cursor can be redone."""

    def __init__(self, start: Position) -> None:
        self.entries = [Entry(start)]
        self.knows_stock = bool(start.redeals)  # from the start; an entered one may be unknown
        self.cursor = 0
        self.leap = 0  # where Redo returns to in one go, after Restart or Rewind
        self.coach_steps: list[int] = []  # the entries that Show me led to
        self.trail = Trail()
        self._steps: list[str] = []
        self._counts = [0]  # `table_moves_at` of the first entries
        self._watchers: list[Callable[[int], None]] = []

    def watch(self, stepped: Callable[[int], None]) -> None:
        """`stepped` will get the index of each new entry, which replaces all from there on."""
        self._watchers.append(stepped)

    @property
    def entry(self) -> Entry:
        return self.entries[self.cursor]

    @property
    def position(self) -> Position:
        return self.entries[self.cursor].position

    @property
    def last(self) -> int:
        return len(self.entries) - 1

    @property
    def reached(self) -> int:
        """The entry that the game has come to. After Restart, that is the end of its last try."""
        return self.cursor or self.leap or self.last

    def moves_at(self, index: int) -> int:
        """The moves made by an entry, as `engine.steps.is_counted` has them. It plays no step."""
        return self.table_moves_at(index) if self.entries[0].position.rules.cells else index

    def table_moves_at(self, index: int) -> int:
        """The steps up to an entry in which the player did something else than send cards home."""
        counts = self._counts
        for step in self._steps[len(counts) - 1 : index]:
            counts.append(counts[-1] + _stays_on_the_table(step))
        return counts[index]

    def is_move(self, index: int) -> bool:
        """Whether the step to an entry is counted."""
        return index > 0 and self.moves_at(index) > self.moves_at(index - 1)

    def act(self, move: Move, *, with_autoplay: bool) -> None:
        """Add a player's action as one step. A `Refusal` changes nothing."""
        moves = single_moves(self.position, move)
        position = replay(self.position, moves)
        step = pack_line(moves)
        if with_autoplay:
            automatic, position = autoplay(position)
            if automatic:
                step += "-" + pack_line(automatic)
        self.push(Entry(position, step))

    def sweep(self, moves: list[Move]) -> None:
        """Add a step that is automatic from start to end."""
        self.push(Entry(replay(self.position, moves), "-" + pack_line(moves)))

    def push(self, entry: Entry) -> None:
        self.trail = self.trail_to(self.cursor)
        del self.entries[self.cursor + 1 :]
        del self._steps[self.cursor :]
        del self._counts[self.cursor + 1 :]
        self.entries.append(entry)
        self._steps.append(entry.step)
        self.coach_steps = [step for step in self.coach_steps if step <= self.cursor]
        self.cursor += 1
        self.leap = 0
        for stepped in self._watchers:
            stepped(self.cursor)

    def trail_to(self, index: int) -> Trail:
        """With the steps after an entry as undone."""
        return self.trail.cut(self._steps, index, self.coach_steps)

    def undo(self) -> None:
        self.cursor = max(0, self.cursor - 1)
        self.leap = 0

    def redo(self) -> None:
        self.cursor = min(self.last, max(self.leap, self.cursor + 1))
        self.leap = 0

    def jump(self, index: int) -> None:
        """Go to any entry. One Redo takes back a jump backward."""
        if index != self.cursor:
            self.leap = self.cursor if index < self.cursor else 0
            self.cursor = index

    def resume_at(self, cursor: int, leap: int) -> None:
        self.cursor, self.leap = cursor, leap

    def play_through(self) -> Work[None]:
        """Give every entry its position, a step at a time, so that no later use has to wait."""
        for entry in self.entries:
            if not entry.is_played and entry.position:
                yield

    def step_to(self, index: int) -> tuple[Position, Move | None, Position]:
        """The position before an entry, the player's action, and the entry's own position."""
        before, entry = self.entries[index - 1].position, self.entries[index]
        return before, entry.action(before), entry.position

    def has_seen_stock(self, index: int) -> bool:
        """Whether a stock with a waste had been turned to its end by then."""
        redeals = self.entries[index].position.redeals - self.entries[0].position.redeals
        if self.knows_stock or redeals:
            return True
        for i in range(index + 1 if self.entries[0].position.rules.draw else 0):
            if not self.entries[i].position.face_down("s"):
                return True
        return False

    def hides_cards(self, index: int) -> bool:
        """Whether the player had yet to see some card."""
        position = self.entries[index].position
        return any(position.hidden) or (bool(position.stock) and not self.has_seen_stock(index))

    def packed(self, upto: int | None = None) -> str:
        """The steps as text, all of them or the first `upto`."""
        return ".".join(self._steps if upto is None else self._steps[:upto])


def unpack_history(start: Position, packed: str) -> History:
    """Replay packed steps. Raises `NotationError` or `Refusal` unless every move is legal."""
    history = History(start)
    position = start
    steps = packed.split(".") if packed else []
    for step in steps:
        moves = unpack_line(step.replace("-", ""))
        if not moves:
            raise NotationError("the list of moves is damaged")
        before = position
        for move in moves:
            position = play(position, move)
        entry = Entry(position, step)
        if len(moves) > 1 and not _is_one_action(before, entry):
            raise NotationError("a step holds more than one action")
        history.entries.append(entry)
    history._steps, history.cursor = steps, len(steps)
    return history


def resume_history(
    start: Position, packed: str, cursor: int, position: Position, earlier: History | None
) -> History:
    """Of steps that are known to be legal, and to reach `position` at `cursor`. It plays none.

    What it has in common with an `earlier` history of the same deal is taken from that.
    """
    history, steps = History(start), packed.split(".") if packed else []
    if earlier is not None:
        shared = 0
        while shared < min(len(steps), earlier.last) and steps[shared] == earlier._steps[shared]:
            shared += 1
        history.entries = earlier.entries[: shared + 1]
    entries = history.entries
    for step in steps[history.last :]:
        entries.append(_Unplayed(entries[-1], step))
    here = entries[cursor]
    if isinstance(here, _Unplayed) and not here.is_played:
        here.settle(position)
    history._steps, history.cursor = steps, cursor
    return history


def moves_in(rules: Rules, steps: list[str]) -> int:
    """As `History.moves_at`, for packed steps that have no history."""
    return sum(map(_stays_on_the_table, steps)) if rules.cells else len(steps)


def _stays_on_the_table(step: str) -> bool:
    """Neither Auto-finish nor a card sent home. Unpacking would slow a long game's start."""
    return step[:1] != "-" and step[1:2] != _HOME


def _is_one_action(before: Position, entry: Entry) -> bool:
    """Several moves are one only as a run that goes from column to column through free cells."""
    moves = unpack_line(entry.step.split("-")[0])
    if len(moves) < 2:
        return True
    source, target = moves[0].source, moves[-1].target
    if not (before.rules.run_shortcut and source[0] == target[0] == "t"):
        return False
    return 0 < _carried(moves) <= len(before.pile(source))


def _carried(moves: list[Move]) -> int:
    """How many more cards the last target holds after these moves of one card each."""
    target = moves[-1].target
    return sum([(move.target == target) - (move.source == target) for move in moves])
