"""Chooses among a search's offers. A close call is settled by trying the cards that might turn.

`training/columns/player.py` is its compiled twin.
"""

from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import islice
from math import tanh

from haven.engine.cards import face_of
from haven.fair.columns.delay import needed_first
from haven.fair.columns.net import SCALE
from haven.fair.columns.piles import Table
from haven.fair.columns.search import DEALS, Offer, Search, share_of
from haven.fair.columns.steps import Step
from haven.fair.columns.tactics import (
    CLOSE,
    DECIDED,
    LOOK_OVERTIME,
    MOST_TRIED,
    TACTICS,
    sample_order,
    sample_place,
    score_after_look,
)
from haven.fair.decision import Work


@dataclass(frozen=True)
class Choice:
    """An offer, with those of its steps that are played now, and the table that they leave."""

    offer: Offer
    steps: list[Step]
    table: Table


def choice_of(search: Search, offer: Offer) -> Choice:
    if offer.ending == DEALS:
        return Choice(offer, offer.steps, offer.table)
    return Choice(offer, *needed_first(search.steps, search.root, offer.steps))


def look_ahead(search: Search, best: Offer, unseen: Sequence[int]) -> Work[Choice]:
    """Each rival meets the same cards, so the same view always gets the same answer.

    A deal is left to the net: its cards vary too much for a few samples to tell.
    """
    tactics = TACTICS[search.piles.rules.id]
    if best.ending == DEALS or abs(best.odds) > DECIDED or len(unseen) < 2:
        return choice_of(search, best)
    rivals = list(islice(_unlike_choices(search, best), tactics.rivals))
    if len(rivals) == 1:
        return rivals[0]
    faces, count = (
        sorted(map(face_of, unseen), key=sample_order),
        min(tactics.next_cards, len(unseen)),
    )
    cards = Counter(faces[sample_place(i, count, len(faces))] for i in range(count))
    scores = []
    for rival in rivals:
        total = 0.0
        for face, copies in cards.items():
            total += copies * (
                yield from _chance_after(search, rival, face, tactics.look_expansions)
            )
        scores.append(score_after_look(rival.offer.score, rival.offer.odds, total / count))
    return rivals[scores.index(max(scores))]


def _unlike_choices(search: Search, best: Offer) -> Iterator[Choice]:
    """Of the close offers that turn a card, the best first. Alike ones differ only in suits."""
    close = [it for it in search.offers if it.score > best.score - CLOSE and it.ending != DEALS]
    offered, chosen = set[int](), set[int]()
    for offer in sorted(close, key=lambda offer: -offer.score):
        if (profile := _profile(offer.table)) not in offered and len(offered) < MOST_TRIED:
            offered.add(profile)
            choice = choice_of(search, offer)
            if (profile := _profile(choice.table)) not in chosen:
                chosen.add(profile)
                yield choice


def _profile(table: Table) -> int:
    return sum([pile.profile for pile in table])


def _chance_after(search: Search, choice: Choice, face: int, expansions: int) -> Work[float]:
    """By the net alone, with no correction. A search that runs out halves the table's chance."""
    piles, column, table = search.piles, choice.offer.ending, list(choice.table)
    kind, down = table[column].name
    table[column] = piles[bytes((kind, down - 1, face))]
    onward = Search(piles, tuple(table), deals=search.deals)
    yield from onward.run(expansions, LOOK_OVERTIME)
    yield
    if onward.best:
        return _chance(onward.best.odds)
    return _chance(piles.net.value(*share_of(onward.root), 0) / SCALE) / 2 if onward.waiting else 0


def _chance(odds: float) -> float:
    return (1 + tanh(odds / 2)) / 2
