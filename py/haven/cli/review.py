"""`haven review`: how much of a game was the cards, and how much the moves."""

import argparse
import textwrap
from collections.abc import Iterator, Sequence
from itertools import accumulate
from urllib.parse import unquote

from haven.cli.errors import UsageError, printable
from haven.cli.output import print_record
from haven.cli.record_files import RecordReader
from haven.cli.review_lengths import review_lengths
from haven.coach.hints.goals import as_goals
from haven.coach.review.lessons import find_lessons
from haven.coach.review.luck_and_cost import LuckAndCost, Turn, Turns
from haven.engine.cards import UNSEEN, NotationError
from haven.engine.errors import CodedError
from haven.engine.moves import Move, Refusal, play, replay
from haven.engine.plan import finish
from haven.engine.position import Position
from haven.engine.view import CERTAIN, MISTAKE
from haven.i18n.catalogue import say
from haven.i18n.chances import name_chance, name_fall, name_toll
from haven.i18n.errors import describe
from haven.i18n.ideas import name_idea, tell_why
from haven.i18n.review import PLAIN, WON, tell_biggest_lesson, tell_no_lesson, tell_stage
from haven.solver.review.praise import Trap
from haven.solver.review.turn import Explained, review_turn
from haven.storage.links import Replay, parse_link


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.usage = "%(prog)s (LINK | --file FILE) [--json]"
    add = parser.add_argument
    add("link", metavar="LINK", nargs="?", help="a replay link, or what follows its #")
    add("--file", action="append", help="a record file, or - for standard input; may be repeated")
    add("--json", action="store_true", help="print one review a game")


def run(args: argparse.Namespace) -> int:
    if (args.link is None) == (args.file is None):
        raise UsageError("Give either a replay link or --file FILE")
    if args.link is not None:
        linked = _replay_of(args.link)
        first, *entries = linked.history.entries
        name = f"{linked.start.rules.id}-{linked.start.number}"
        line = [move for entry in entries for move in entry.moves()]
        _review(name, first.position, (), line, args)
        return 0
    reader = RecordReader(args.file, live=True)
    for record in reader:
        with reader.reporting(record):
            position = record.position()
            if record.fields.get("line") is None:
                raise NotationError("the record has no 'line' to review")
            line = record.line() or []
            _require_legal(position, line)
            stock = zip(position.stock, record.view().table.stock)
            seen = [card for card, shown in stock if shown != UNSEEN]
            _review(record.id, position, seen, line, args)
    return 2 if reader.problems else 0


def _replay_of(link: str) -> Replay:
    try:
        found = parse_link(unquote(link.rpartition("#")[2]))
    except CodedError as error:
        if "replay/" in link.lower():
            raise UsageError(describe(error)) from error
        found = None
    if not isinstance(found, Replay):
        raise UsageError("That is no replay link, which has '#replay/' in it; a file needs --file")
    return found


def _require_legal(position: Position, line: Sequence[Move]) -> None:
    for number, move in enumerate(line, 1):
        try:
            position = play(position, move)
        except Refusal as refusal:
            cause = describe(refusal)
            raise NotationError(f"move {number}, {move}, is illegal: {cause}") from refusal


def _review(
    name: str | int,
    start: Position,
    seen: Sequence[int],
    line: list[Move],
    args: argparse.Namespace,
) -> None:
    if start.rules.face_up:
        review_lengths(name, start, line, as_json=args.json)
        return
    game = _Game(start, seen, line)
    if args.json:
        print_record({"id": name, "game": start.rules.id, **_as_json(game)})
    else:
        head = f"{printable(str(name))}: {_summary(game)} ({start.rules.title})."
        print("\n".join([head, *_findings(game)]), flush=True)


class _Game:
    """Judged a turn at a time. A move is known by its index in the line."""

    def __init__(self, start: Position, seen: Sequence[int], line: list[Move]) -> None:
        self.line, self.tally = line, LuckAndCost()
        self.won = replay(start, line).is_won()
        self.tables: list[Position] = []  # before each move, as the player saw it
        self.slips: dict[int, Explained] = {}
        self.unknown: set[int] = set()  # the moves before which the chance is not known
        self.traps: dict[int, Trap] = {}
        turns = Turns(start, seen)
        for turn in [*filter(None, map(turns.add, line)), turns.unfinished]:
            self._add(turn)

    def _add(self, turn: Turn) -> None:
        (view, moves), first = turn, len(self.tables)
        review = finish(review_turn(view, moves, praise=True))
        judgement = review.judgement
        if judgement.known:
            self.unknown.discard(first)
        else:
            self.unknown.update(range(first, first + len(moves) + 1))
        costs = [(slip.at, slip.cost) for slip in judgement.slips]
        self.tally.add(judgement.chance, judgement.unforeseen, len(moves), costs)
        self.slips |= {first + it.slip.at: it for it in review.slips}
        if review.trap:
            self.traps[first + review.trap.at] = review.trap
        self.tables += accumulate(moves[:-1], play, initial=view.table) if moves else []


def _as_json(game: _Game) -> dict[str, object]:
    tally, unknown, moves = game.tally, game.unknown, []
    for i, move in enumerate(game.line):
        cost, luck = tally.costs[i] / CERTAIN, tally.luck(i, i + 1) / CERTAIN
        fields: dict[str, object] = {"move": str(move), "cost": cost}
        fields["luck"] = None if {i, i + 1} & unknown else luck
        if found := game.slips.get(i):
            fields["better"] = list(map(str, found.slip.better.line))
            fields |= {"idea": found.why.idea or None, "why": tell_why(found.why, spoken=True)}
        moves.append(fields)
    ends = (0, len(game.line))
    start, end = (None if i in unknown else tally.chances[i] / CERTAIN for i in ends)
    return {"start": start, "end": end, "moves": moves}


def _summary(game: _Game) -> str:
    start, end = (
        "a chance not known" if i in game.unknown else name_chance(game.tally.chances[i])
        for i in (0, len(game.line))
    )
    return f"from {start} to {end}"


def _findings(game: _Game) -> Iterator[str]:
    """The opening sentence, each lesson from the costliest down, and the moves well found."""
    chances, ending = game.tally.chances, WON if game.won else PLAIN
    faults = [(i + 1, it.slip.cost, it.why.idea) for i, it in game.slips.items()]
    lessons = find_lessons(faults, MISTAKE)
    if lessons:
        yield tell_biggest_lesson(lessons[0], chances, ending)
    elif not game.unknown:
        yield tell_no_lesson(chances, sum(game.tally.costs), ending)
    for lesson in lessons:
        yield ""
        if len(lesson.steps) > 1:
            yield (
                f"{name_idea(lesson.idea)}: {len(lesson.steps)} small slips, which together cost"
                f" {name_toll(lesson.cost)}."
            )
        for step in lesson.steps:
            yield from _fault(game, step - 1)
    for at, trap in game.traps.items():
        fall = name_fall(chances[at], trap.cost)
        told = say("review.found", moves=" ".join(map(str, trap.line)), **fall)
        yield f"\nMove {at + 1}, {game.line[at]}. {told}"


def _fault(game: _Game, at: int) -> Iterator[str]:
    """What it cost, why, and the better plan in stages."""
    found, chance = game.slips[at], game.tally.chances[at]
    fall = name_fall(chance, found.slip.cost)
    told = f": from {fall['start']} to {fall['end']}" * (found.slip.cost >= MISTAKE)
    yield f"Move {at + 1}, {game.line[at]}{told}."
    yield from _indented(tell_why(found.why, spoken=True), 2)
    goals = finish(as_goals(game.tables[at], found.slip.better.line))
    for number, goal in enumerate(goals, 1):
        yield from _indented(tell_stage(goal.reason, goal.moves, number, len(goals)), 2)
        yield from _indented(" ".join(str(it) for step in goal.steps for it in step.moves), 4)


def _indented(text: str, depth: int) -> list[str]:
    return textwrap.wrap(text, 80, initial_indent=" " * depth, subsequent_indent=" " * depth)
