"""Makes the fair player's weights for Pyramid or TriPeaks from nothing, by self-play."""

from collections.abc import Callable
from importlib import import_module

from haven.solver.fair.shapes import fitted

TRAINERS = {"pyramid": ("pyramid", 2000), "tripeaks": ("peaks", 400_000)}  # module and games
_REPORTS = 20


def train(game: str, tell: Callable[[str], None], games: int = 0, seed: int = 1) -> bytes:
    """The file of weights. `tell` is given a line of progress now and then."""
    module, usual = TRAINERS[game]
    games = games or usual
    lately: list[bool] = []

    def report(played: int, won: bool) -> None:
        lately.append(won)
        if len(lately) * _REPORTS >= games:
            tell(f"{game}: {played:,} of {games:,} games, winning {sum(lately) / len(lately):.1%}")
            lately.clear()

    trainer = import_module(f"{__name__}.{module}")  # Only one of them needs compiling.
    return fitted.pack(trainer.train(games, seed, report))
