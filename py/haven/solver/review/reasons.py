"""Which idea a step of a game with cells broke, and which ideas the other steps kept to."""

from collections.abc import Generator, Sequence

from haven.engine.cards import KING, rank_of
from haven.engine.moves import Move, replay
from haven.engine.position import Position
from haven.engine.steps import each_step
from haven.ideas.cells.digging import LeaveItLying
from haven.ideas.explain import ideas_followed, why_not
from haven.ideas.idea import Contrast, Outcome
from haven.ideas.why import Why, why_on
from haven.solver.cells.moves import Game
from haven.solver.packed import SEP

_LIFTS = 12  # of a line, which is a few digs
_STATES = 4000
_BATCH = 16


def why_wasteful(before: Position, win: list[Move], step: list[Move], rest: list[Move]) -> Why:
    """`win` is the shortest found before the step, and `rest` the shortest after it."""
    return why_not(before, opening(before, win), _played_on(before, step, rest))


def why_losing(before: Position, win: list[Move], step: list[Move]) -> Generator[None, None, Why]:
    """Of a step that is proved to lose. It ends with a card that can never get home, if one is."""
    plan, other = opening(before, win), opening(before, step)
    why = why_not(before, plan, other)
    idea, facts = why.idea, list(why.facts)
    if idea == LeaveItLying.id:  # A needless move is not what loses a game.
        idea, facts = "", [("fact.calculation", {})]
    if stranded := (yield from _stranded(replay(before, step))):
        named = [card for card in stranded if card in facts[0][1].values()]
        facts.append(("fact.stranded", {"card": (named or stranded)[0]}))
    return why_on(Contrast(Outcome(before, plan), Outcome(before, other)), idea, facts)


def kept_to(before: Position, step: list[Move], rest: list[Move]) -> list[str]:
    """The ideas behind a step that wasted nothing."""
    return ideas_followed(before, _played_on(before, step, rest))


def opening(table: Position, line: Sequence[Move]) -> list[Move]:
    """A line's first few moves, with a run that can be dragged as one."""
    moves, lifts = [], 0
    for step in each_step(table, line):
        lifts += step.move.target != "f"
        if lifts > _LIFTS:
            break
        moves.append(step.move)
    return moves


def _played_on(before: Position, step: list[Move], rest: list[Move]) -> list[Move]:
    return opening(before, step) + opening(replay(before, step), rest)


def _stranded(position: Position) -> Generator[None, None, list[int]]:
    """Each suit's first card that no line takes home, lowest first. Empty if lines are many."""
    game = Game(position)
    seen, states = {game.root}, [game.root]
    for done, state in enumerate(states):
        if len(seen) > _STATES:
            return []
        for child, _, _, _ in game.children(state):
            if child not in seen:
                seen.add(child)
                states.append(child)
        if not done % _BATCH:
            yield
    wanted = {state.partition(SEP)[0] for state in seen}
    cards = [max(suit) for suit in zip(*wanted)]
    return sorted((card for card in cards if rank_of(card) <= KING), key=rank_of)
