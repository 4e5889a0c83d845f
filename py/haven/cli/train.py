"""`haven train`: make the fair player's weights for one variant, by self-play."""

import argparse
from dataclasses import fields, replace
from importlib.util import find_spec
from pathlib import Path

from haven.cli import arguments
from haven.cli.errors import UsageError
from haven.cli.progress import Progress
from haven.engine.rules import Rules, find_rules
from haven.solver.fair.weights import Weights, shipped
from haven.training import shapes
from haven.training.recipes import RECIPES, Recipe


def add_arguments(parser: argparse.ArgumentParser) -> None:
    add, count = parser.add_argument, arguments.count
    parser.epilog = "Each variant has its own defaults. To resume a run, repeat its command."
    add("game", metavar="GAME", help="one of " + ", ".join([*RECIPES, *shapes.TRAINERS]))
    add("--out", metavar="FILE", type=Path, help="default: the weights that the player uses")
    add("--from", dest="start", metavar="FILE", type=Path, help="weights to start from")
    add("--games", metavar="N", type=count, help="games of self-play")
    add("--expansions", metavar="N", type=count, help="search for each decision in those games")
    add("--play-expansions", metavar="N", type=count, help="search for the finished player")
    add("--calibration-games", metavar="N", type=count, help="games that fit the stated chance")
    add("--rate", metavar="R", type=arguments.above_zero(float, "rate"), help="first learning rate")
    add(
        "--handicap",
        metavar="N",
        type=int,
        choices=range(6),
        help="most rows dealt before self-play",
    )
    add("--seed", metavar="N", type=count, help="for the shuffles and the first weights")


def run(args: argparse.Namespace) -> int:
    rules = find_rules(args.game)
    if rules.id not in (*RECIPES, *shapes.TRAINERS):
        raise UsageError(f"{rules.title} hides no card, so it has no weights to train")
    if not find_spec("numba"):
        raise UsageError("Training needs numba. In the project's folder: pip install '.[train]'")
    given = {field.name: getattr(args, field.name) for field in fields(Recipe)}
    changes = {name: value for name, value in given.items() if value is not None}
    if rules.shape and (args.start or changes.keys() - {"games", "seed"}):
        raise UsageError(f"The trainer of {rules.title} takes only --games, --seed and --out")
    start = Weights.read(args.start) if args.start else None
    out: Path = args.out or shipped(rules.id)
    if out.is_dir():
        raise UsageError(f"{out} is a folder; --out names the file to write")
    out.parent.mkdir(parents=True, exist_ok=True)
    if rules.shape:
        _train_shape(rules, changes, out)
    else:
        _train_columns(rules, replace(RECIPES[rules.id], **changes), start, out)
    return 0


def _train_shape(rules: Rules, changes: dict[str, int], out: Path) -> None:
    with Progress(quiet_seconds=0, log_seconds=30) as progress:
        out.write_bytes(shapes.train(rules.id, progress.show, **changes))
    print(f"Wrote {out}.")


def _train_columns(rules: Rules, recipe: Recipe, start: Weights | None, out: Path) -> None:
    checkpoint = out.with_name(out.name + ".checkpoint")
    with Progress(quiet_seconds=0, log_seconds=30) as progress:
        progress.show(f"{rules.id}: compiling the trainer")
        from haven.training.run import Run

        training = Run(rules, recipe, checkpoint, start)
        for report in training.train():
            progress.show(
                f"{rules.id}: {report.games:,} of {recipe.games:,} games, "
                f"winning {report.share_won:.1%}"
            )
        weights, won = training.finish()
    out.write_bytes(weights.to_bytes())
    checkpoint.unlink()
    print(f"Wrote {out}. It won {won:.1%} of {recipe.calibration_games:,} calibration games.")
