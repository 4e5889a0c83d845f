"""A whole training run, which can be stopped at any time and taken up again."""

import json
from collections.abc import Iterator
from dataclasses import asdict, dataclass
from pathlib import Path
from zipfile import BadZipFile

import numpy as np

from haven.engine.rules import Rules
from haven.fair.columns.net_layout import layout_of
from haven.fair.training.columns.arena import Floats, allocate
from haven.fair.training.columns.calibration import calibrate
from haven.fair.training.columns.dealer import arena_for, seed
from haven.fair.training.columns.learner import BATCH, Learner, Progress
from haven.fair.training.columns.recipes import Recipe
from haven.fair.training.columns.selfplay import ROUND, SAMPLES, practise
from haven.fair.training.columns.ties import first_parts, install, joined, kin_of, parts_of
from haven.fair.training.job import TrainingError
from haven.fair.weights import UNIT, Weights

_ROUNDS_A_SAVE = 100
_REPLAYS = 2  # how often a sample is learnt from, on average
_RATE_FALL = 0.1  # over the run
_FIRST_EXPANSIONS = 15  # from which the search grows, since a weak net gains little from more
_NEAR_MISS = 0.5  # the most that a lost game earns, at the start of a run from nothing
_NEAR_MISS_UNTIL = 0.05  # of the run


@dataclass(frozen=True)
class Report:
    """`share_won` is of the games since the last report."""

    games: int
    share_won: float


class Run:
    """Goes on from `checkpoint` if that file exists, or else starts from `start` or nothing."""

    def __init__(
        self, rules: Rules, recipe: Recipe, checkpoint: Path, start: Weights | None = None
    ) -> None:
        self._rules, self._recipe, self._checkpoint = rules, recipe, checkpoint
        self._layout = layout = layout_of(rules)
        self._near_miss = 0 if start else _NEAR_MISS
        self._name = json.dumps([rules.id, asdict(recipe), start and sum(start.numbers)])
        self.games = 0
        if checkpoint.exists():
            self._resume()
        elif start:
            self._progress = Progress.starting_at(parts_of(as_floats(start), layout))
        else:
            random, even_at = np.random.default_rng(recipe.seed), 7 if rules.whole_runs_home else 3
            self._progress = Progress.starting_at(first_parts(layout, even_at, random))

    def train(self) -> Iterator[Report]:
        """Reports after each save."""
        recipe, arena, ring = self._recipe, arena_for(self._rules), allocate(SAMPLES)
        learner = Learner(self._progress, self._layout)
        seed(recipe.seed + self.games)
        while self.games < recipe.games:
            before, won = self.games, 0
            for _ in range(_ROUNDS_A_SAVE):
                done = self.games / recipe.games
                if done >= 1:
                    break
                install(arena, self._layout, self._playing())
                near_miss = self._near_miss * max(0, 1 - done / _NEAR_MISS_UNTIL)
                first = min(_FIRST_EXPANSIONS, recipe.expansions)
                expansions = round(first * (recipe.expansions / first) ** done)
                games, wins = practise(
                    arena, ring, expansions, near_miss, recipe.handicap, recipe.decided
                )
                self.games, won = self.games + games, won + wins
                for _ in range(_REPLAYS * ROUND // BATCH):
                    learner.step(ring, recipe.rate * _RATE_FALL**done)
            self._save()
            yield Report(self.games, won / (self.games - before))

    def finish(self) -> tuple[Weights, float]:
        """The weights, calibrated, and the share of the calibration games that they won."""
        recipe, arena = self._recipe, arena_for(self._rules)
        numbers = np.rint(self._playing() * UNIT).clip(-32767, 32767)
        install(arena, self._layout, numbers / np.float32(UNIT))
        seed(recipe.seed + self.games)
        calibration, won = calibrate(arena, recipe.play_expansions, recipe.calibration_games)
        return Weights(numbers.astype(int).tolist(), recipe.play_expansions, calibration), won

    def _playing(self) -> Floats:
        return joined(self._progress.average, kin_of(self._layout))

    def _save(self) -> None:
        unfinished = self._checkpoint.with_name(self._checkpoint.name + ".new")
        with unfinished.open("wb") as file:
            np.savez(file, name=self._name, games=self.games, **vars(self._progress))
        unfinished.replace(self._checkpoint)

    def _resume(self) -> None:
        try:
            saved = dict(np.load(self._checkpoint))
            name, self.games = saved.pop("name"), int(saved.pop("games"))
            self._progress = Progress(steps=int(saved.pop("steps")), **saved)
        except (BadZipFile, EOFError, ValueError, LookupError, TypeError) as error:
            raise TrainingError(f"{self._checkpoint} is not a checkpoint") from error
        if name != self._name:
            raise TrainingError(
                f"{self._checkpoint} is from a run with other settings; "
                "give those to go on with it, or delete it to start again"
            )


def as_floats(weights: Weights) -> Floats:
    return np.array(weights.numbers, np.float32) / np.float32(UNIT)
