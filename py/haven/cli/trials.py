"""Timing one solve, for `haven bench`."""

from dataclasses import dataclass
from time import perf_counter, process_time

from haven.engine.position import Position
from haven.solver.solve import Result, Solver


@dataclass(frozen=True)
class Limits:
    seconds: float
    cpu: bool  # whether those are seconds of processor time
    memory_mb: int


@dataclass(frozen=True)
class Trial:
    result: Result
    seconds: float
    cpu_seconds: float
    longest_slice: float  # in processor time, which other programs do not stretch


def time_solver(position: Position, limits: Limits) -> Trial:
    """One whole solve: the search, the shortening and the engine's replay."""
    start, cpu_start = perf_counter(), process_time()
    clock = process_time if limits.cpu else perf_counter
    end = clock() + limits.seconds
    solver = Solver(position, memory_mb=limits.memory_mb)
    result, longest = None, 0.0
    while result is None and clock() < end:
        before = process_time()
        result = solver.advance()
        longest = max(longest, process_time() - before)
    result = result or Result("unknown", [], solver.states)
    return Trial(result, perf_counter() - start, process_time() - cpu_start, longest)
