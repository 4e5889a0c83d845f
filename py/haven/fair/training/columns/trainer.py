"""A training job for a game of columns, from its settings to the file of weights."""

from dataclasses import dataclass, fields, replace

from haven.fair.columns.net_layout import layout_of
from haven.fair.training.columns.recipes import Recipe
from haven.fair.training.job import Job
from haven.fair.weights import Weights


@dataclass(frozen=True)
class ColumnsTrainer:
    """Its settings are the recipe's, and `start`: a file of weights to go on from."""

    recipe: Recipe
    settings = ("start", *(field.name for field in fields(Recipe) if field.name != "decided"))

    def train(self, job: Job) -> str:
        changes, game, out = dict(job.settings), job.rules.id, job.out
        path = changes.pop("start", None)
        start = Weights.read(path, layout_of(job.rules).size) if path else None
        recipe, checkpoint = (
            replace(self.recipe, **changes),
            out.with_name(out.name + ".checkpoint"),
        )
        job.tell(f"{game}: compiling the trainer")
        from haven.fair.training.columns.run import Run

        run = Run(job.rules, recipe, checkpoint, start)
        for report in run.train():
            job.tell(
                f"{game}: {report.games:,} of {recipe.games:,} games, "
                f"winning {report.share_won:.1%}"
            )
        weights, won = run.finish()
        out.write_bytes(weights.to_bytes())
        checkpoint.unlink()
        return f"Wrote {out}. It won {won:.1%} of {recipe.calibration_games:,} calibration games."
