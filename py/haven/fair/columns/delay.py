"""Puts off the steps of an offer that can just as well follow the card that it turns.

The same table can then still be reached, and the player chooses again with one more card seen.
"""

from collections.abc import Sequence
from itertools import accumulate

from haven.fair.columns.piles import Table
from haven.fair.columns.steps import Step, Steps

_Shift = tuple[Step, int]  # a step, and the first of the cards that it moves


def needed_first(steps: Steps, root: Table, line: Sequence[Step]) -> tuple[list[Step], Table]:
    """Those of the steps that must come before the last one turns a card, and their table."""
    tables = list(accumulate(line, steps.after, initial=root))
    shifts = [(step, table[step[0]].cards[step[1]]) for step, table in zip(line, tables)]
    needed, delayed, reached = shifts[-1:], list[_Shift](), tables[-1]
    for at in reversed(range(len(line) - 1)):
        if not _shares_a_pile(steps, line[at], needed):
            sooner = _followed(steps, tables[at], needed)
            later = sooner and _followed(steps, sooner[1], [shifts[at], *delayed])
            if sooner and later and later[1] == tables[-1]:
                needed, reached = sooner
                delayed.insert(0, shifts[at])
                continue
        needed.insert(0, shifts[at])
    return [step for step, _ in needed], reached


def _shares_a_pile(steps: Steps, step: Step, others: list[_Shift]) -> bool:
    """Other than a stock, whose cards may come up in another order."""
    piles = {step[0], step[3]} - {steps.stock}
    return any(other[0] in piles or other[3] in piles for other, _ in others)


def _into_first_gap(steps: Steps, table: Table, step: Step) -> Step:
    """A step into any gap, as the search would list it."""
    gaps = steps.gaps(table)
    return (step[0], step[1], step[2], gaps[0]) if step[3] in gaps else step


def _followed(
    steps: Steps, table: Table, shifts: list[_Shift]
) -> tuple[list[_Shift], Table] | None:
    """The same cards moved on another table, if the search would move them there."""
    followed = []
    for step, card in shifts:
        if step[0] == steps.stock:
            at = table[step[0]].cards.index(card)
            step = step[0], at, at + 1, step[3]
        if _into_first_gap(steps, table, step) not in steps.of(table, None):
            return None
        followed.append((step, card))
        table = steps.after(table, step)
    return followed, table
