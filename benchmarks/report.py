"""Figures beside their targets."""

import math
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from statistics import mean, pstdev


@dataclass(frozen=True)
class Row:
    """A row without a target explains the one above it."""

    measure: str
    figure: str
    target: str = ""
    met: bool = True


@dataclass(frozen=True)
class Target:
    """In milliseconds, for a percentile of the times: at normal speed, and slowed."""

    normal: int
    slowed: int
    percentile: int = 50


def at_most(measure: str, value: float, limit: float, unit: str, digits: int = 0) -> Row:
    return Row(measure, f"{value:,.{digits}f} {unit}", f"{limit:g} {unit}", value <= limit)


def side_by_side(figures: Iterable[str]) -> str:
    return "".join(f"{figure:>8}" for figure in figures)


def share_and_margin(wins: Sequence[bool]) -> str:
    """With its 95% interval, as is the next."""
    share = mean(wins)
    return f"{100 * share:.1f} ± {196 * math.sqrt(share * (1 - share) / len(wins)):.1f}%"


def mean_and_margin(counts: Sequence[int]) -> str:
    return f"{mean(counts):.1f} ± {1.96 * pstdev(counts) / math.sqrt(len(counts)):.1f}"


def percentile(values: Sequence[float], percent: int) -> float:
    """By nearest rank, so the figure is one that was measured."""
    return sorted(values)[math.ceil(len(values) * percent / 100) - 1]


def print_table(rows: Iterable[Row], figure_width: int = 20) -> bool:
    """Prints each row as soon as it is measured. True if every target was met."""
    print(f"{'measure':<62}{'measured':>{figure_width}}{'target':>14}")
    all_met = True
    for row in rows:
        outcome = "" if not row.target else "met" if row.met else "MISSED"
        line = f"{row.measure:<62}{row.figure:>{figure_width}}{row.target:>14}  {outcome}"
        print(line.rstrip(), flush=True)
        all_met &= row.met
    return all_met
