"""Games that have left their stored line."""

from itertools import islice

from haven.engine.moves import legal_moves, play
from haven.solver.solve import solve
from tests.support.saves import played, pool_lines

FEW_STATES = 3000  # which the worker searches well within its time, also on a busy machine


def detour(game):
    """A short pool deal, and three moves that leave its stored line and can still be won."""
    for number, line in sorted(islice(pool_lines(game), 30), key=lambda pair: len(pair[1])):
        known = {entry.position for entry in played(game, number, line).history.entries}
        history, moves = played(game, number).history, []
        for _ in range(3):
            here = history.position
            known.add(here)
            if strays := [move for move in legal_moves(here) if play(here, move) not in known]:
                moves.append(strays[0])
                history.act(strays[0], with_autoplay=True)
        off_line = len(moves) == 3 and history.position not in known
        if off_line and solve(history.position, max_states=FEW_STATES).line:
            return number, moves
    raise AssertionError(f"No deal of {game} survives a detour")
