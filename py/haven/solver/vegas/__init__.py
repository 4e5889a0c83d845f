"""Klondike with a limit on the passes through the stock."""

from collections.abc import Iterator

from haven.engine.position import Position
from haven.solver import klondike
from haven.solver.core import WON, Budget, Failure, Search, best_first
from haven.solver.klondike.model import Layout
from haven.solver.klondike.moves import unpack
from haven.solver.klondike.outlook import Outlook
from haven.solver.klondike.spell import spell
from haven.solver.support import Support
from haven.solver.vegas.moves import Game
from haven.solver.vegas.talon import stop_of

SUPPORT: Support = {**klondike.SUPPORT, "passes": range(1, 100)}


def search(position: Position, budget: Budget) -> Search:
    layout = Layout(position)
    game, outlook = Game(layout, stop_of(position)), Outlook(layout, budget)

    def expand(state: int, seen: set[int]) -> Iterator[tuple[int, int, int, int]]:
        sets = unpack(state)
        for steps in () if outlook.game.is_lost(sets[1]) else game.moves(sets):
            child = game.play(sets, steps)
            shown, pinned, talon, _, stop = unpack(child)
            left = (pinned | talon).bit_count()
            yield child, 20 * left + shown.bit_count() if left else WON, 1, stop

    path: list[int] | Failure = [game.root]
    if any(unpack(game.root)[1:3]):
        path = yield from best_first(game.root, expand, budget, state_bytes=200, variety=30)
    yield from outlook.game.release()
    if isinstance(path, Failure):
        return path
    return (yield from spell(position, layout, (yield from klondike.steps_along(game, path))))
