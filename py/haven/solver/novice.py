"""A simple player, whose fortunes on a deal stand in for a person's.

It looks one move ahead, never undoes, and chooses without seeing the stock or any face-down card.
Grades are frozen in the pools, so it has rules of its own and not those of the page's hints.
"""

from collections.abc import Generator, Iterator
from random import Random

from haven.engine.autoplay import is_safe
from haven.engine.cards import KING, rank_of, suit_of
from haven.engine.moves import DEAL, Move, builds_on, fits_home, legal_moves, play, run_length
from haven.engine.plan import finish
from haven.engine.position import Position

_MOVES = 600  # No new game is begun after this many moves on one deal.
_PATIENCE = 40  # moves that turn no card and take none home, before it gives up
_WHIM = 0.5  # A move may look this much better than it is.
_MOVE_COST = 0.0005  # Among deals that it always wins, the shorter games are the easier.


def ease(start: Position, seed: int) -> float:
    """How far the player gets on average: about 1 if it always wins, 0 if it never gets going."""
    return finish(find_ease(start, seed))


def find_ease(start: Position, seed: int) -> Generator[None, None, float]:
    """`ease`, with a pause after each game."""
    random = Random(seed)
    scores: list[float] = []
    moves = 0
    while moves < _MOVES:
        positions = [start, *play_out(start, random)]
        moves += len(positions)
        end = positions[-1]
        scores.append(progress(start, end) - _MOVE_COST * len(positions) * end.is_won())
        yield
    return round(sum(scores) / len(scores), 4)


def progress(start: Position, end: Position) -> float:
    """The share of the cards that are home, averaged with the share of face-down ones turned."""
    if start.rules.shape:
        from haven.solver.shapes import novice as shapes

        return shapes.progress(start, end)
    home = end.cards_home() / end.rules.cards
    if not any(start.hidden):
        return home
    return (home + 1 - sum(end.hidden) / sum(start.hidden)) / 2


def play_out(position: Position, random: Random) -> Iterator[Position]:
    """Each position of one game, until the player wins or gives up."""
    seen = {_arrangement(position)}
    idle = 0
    while idle < _PATIENCE:
        for move in preferences(position, random):
            after = play(position, move)
            if (arrangement := _arrangement(after)) not in seen:
                break
        else:
            return
        seen.add(arrangement)
        if after.hidden != position.hidden or after.foundations is not position.foundations:
            idle = 0
        elif move != DEAL:
            # In a game with a shape, every move but a deal takes a card away.
            idle = 0 if position.rules.shape else idle + 1
        position = after
        yield position


def preferences(position: Position, random: Random) -> list[Move]:
    """The moves that seem to have a point, the most tempting first."""
    if position.rules.shape:
        from haven.solver.shapes import novice as shapes

        return shapes.preferences(position, random)
    rated: dict[tuple[str, int, str], tuple[float, Move]] = {}
    for move in legal_moves(position):
        onto = position.columns[int(move.target[1:])] if move.target[:1] == "t" else ()
        # One free cell or empty column is as good as another.
        kind = (move.source, move.count, move.target if onto else move.target[:1])
        if kind not in rated and (merit := _merit(position, move, onto[-1] if onto else 0)):
            rated[kind] = merit * (1 + _WHIM * random.random()), move
    return [move for _, move in sorted(rated.values(), key=lambda each: -each[0])]


def _arrangement(position: Position) -> object:
    """What the player would know again. Which cell holds a card makes no difference."""
    talon = len(position.stock), len(position.waste), position.redeals
    return position.columns, talon, position.cards_home()


def _merit(position: Position, move: Move, onto: int) -> float:
    if move is DEAL:
        return 1
    if move.source[0] == "f":
        return 0
    card = position.pile(move.source)[-move.count]
    if move.target == "f":
        return 500 if is_safe(position, card) else 45
    if move.source[0] == "t":
        return _column_merit(position, move, card, onto)
    return 50 if onto else 40 if rank_of(card) == KING else 4


def _column_merit(position: Position, move: Move, card: int, onto: int) -> float:
    rules, column = position.rules, int(move.source[1:])
    left = position.columns[column][: -move.count]
    joins = bool(onto) and builds_on(rules.run_build, card, onto)
    landing = 2 if joins else 1 if onto else 0.4
    if not left:
        return 40 * landing if onto else 10 if move.target[0] == "c" else 0
    if len(left) == position.hidden[column]:
        return (40 + len(left)) * landing
    below = left[-1]
    if fits_home(position, below):
        return 40 * landing
    if not builds_on(rules.build, card, below):
        if onto or not rules.face_up:
            return (20 + rank_of(card)) * landing
        return _digging(position, left)
    if not onto:
        if rules.face_up:
            return _digging(position, left) / 2
        return 2 if rules.deals_rows and position.stock else 0  # The stock needs the gap filled.
    if joins and rules.whole_runs_home:
        grown = run_length(position, int(move.target[1:])) + move.count
        return 60 if grown > run_length(position, column) else 0
    return 0


def _digging(position: Position, left: tuple[int, ...]) -> float:
    """The worth of a cell or a gap, spent to get nearer to a card that will soon go home."""
    home = position.foundations
    distance = min(
        depth + 2 * (rank_of(card) - 1 - len(home[suit_of(card)]))
        for depth, card in enumerate(reversed(left))
    )
    return 30 / (2 + distance)
