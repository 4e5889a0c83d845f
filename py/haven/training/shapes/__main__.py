"""Makes the fair player's weights for Pyramid or TriPeaks from nothing, by self-play."""

import argparse
from importlib import import_module
from pathlib import Path

from haven.solver.fair.shapes import fitted
from haven.solver.fair.weights import shipped

_TRAINERS = {"pyramid": ("pyramid", 2000), "tripeaks": ("peaks", 400_000)}  # module and games
_REPORTS = 20


def main() -> None:
    parser = argparse.ArgumentParser(prog="python -m haven.training.shapes", description=__doc__)
    add = parser.add_argument
    add("game", choices=_TRAINERS)
    add("--games", metavar="N", type=int, help="games of self-play; each variant has a default")
    add("--seed", metavar="N", type=int, default=1, help="for the shuffles and the first weights")
    add("--out", metavar="FILE", type=Path, help="default: the weights that the player uses")
    args = parser.parse_args()
    module, games = _TRAINERS[args.game]
    games, out = games if args.games is None else args.games, args.out or shipped(args.game)
    if games < 1 or args.seed < 0:
        parser.error("--games must be 1 or more, and --seed 0 or more")
    if out.is_dir() or not out.parent.is_dir():
        parser.error(f"cannot write {out}")
    lately: list[bool] = []

    def report(game: int, won: bool) -> None:
        lately.append(won)
        if len(lately) * _REPORTS >= games:
            print(
                f"{game:,} of {games:,} games, winning {sum(lately) / len(lately):.1%}", flush=True
            )
            lately.clear()

    trainer = import_module(f"haven.training.shapes.{module}")  # Only one of them needs compiling.
    out.write_bytes(fitted.pack(trainer.train(games, args.seed, report)))
    print(f"Wrote {out}.")


if __name__ == "__main__":
    main()
