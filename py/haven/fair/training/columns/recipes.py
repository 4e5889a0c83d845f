"""The settings of a run, and each variant's defaults. Importing this compiles nothing."""

from dataclasses import dataclass


@dataclass(frozen=True)
class Recipe:
    """Self-play ends at `expansions` a decision, and the finished player makes `play_expansions`.

    Up to `handicap` rows are dealt before a game of self-play starts, so that a variant which is
    nearly always won still has losses to learn from. Most games are left once their log odds are
    beyond `decided`.
    """

    games: int
    expansions: int
    play_expansions: int
    calibration_games: int
    rate: float = 0.0007
    seed: int = 1
    handicap: int = 0
    decided: float = 4.0


RECIPES = {
    "easthaven": Recipe(600_000, 200, 1500, 30_000, rate=0.0004),
    "klondike1": Recipe(150_000, 30, 100, 20_000, rate=0.0005),
    "klondike3": Recipe(400_000, 30, 200, 12_000),
    "spider1": Recipe(150_000, 40, 300, 12_000, rate=0.0005, handicap=3, decided=5),
    "spider2": Recipe(260_000, 50, 1200, 5000),
    "spider4": Recipe(420_000, 150, 4000, 3000),
    "spiderette": Recipe(200_000, 60, 600, 20_000),
    "yukon": Recipe(80_000, 30, 80, 6000, rate=0.001),
    "vegas1": Recipe(400_000, 30, 40, 100_000),
    "vegas3": Recipe(300_000, 30, 200, 40_000),
}
