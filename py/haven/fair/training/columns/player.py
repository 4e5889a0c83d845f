"""Whole games as the player plays them, with the twin of `haven.fair.columns.look_ahead`."""

import numpy as np

from haven.fair.columns.tactics import (
    CLOSE,
    DECIDED,
    LOOK_OVERTIME,
    MOST_TRIED,
    OVERTIME,
    sample_order,
    sample_place,
    score_after_look,
)
from haven.fair.training.columns.arena import SLOTS, STOCK, Arena, Floats, Places
from haven.fair.training.columns.dealer import renew_piles, reveal, set_root, turning, unseen_cards
from haven.fair.training.columns.delay import needed_first
from haven.fair.training.columns.piles import NOTHING, pile_of
from haven.fair.training.columns.search import ROOT, search
from haven.fair.training.compiler import compiled

DECISIONS = 128  # more than any game has


@compiled
def chance_of(odds: float) -> float:
    return float(1 / (1 + np.exp(-odds)))


@compiled
def _profile(a: Arena, table: Places) -> np.uint64:
    profile: np.uint64 = a.pile_key[table[STOCK]]
    for column in range(a.columns):
        profile += a.pile_profile[table[column]]
    return profile


@compiled
def _unlike_choices(a: Arena, offers: Places, tables: Places) -> int:
    """Fills `offers`, and `tables` with one after another. Returns how many there are."""
    offered, chosen = np.empty(MOST_TRIED, np.uint64), np.empty(MOST_TRIED, np.uint64)
    scores = a.scores[: a.offer_count].copy()
    tried = count = 0
    while tried < MOST_TRIED and count < a.rivals and scores.max() > a.scores[a.best] - CLOSE:
        offer = scores.argmax()
        scores[offer] = -1e9
        offered[tried] = _profile(a, a.tables[a.offers[offer] >> 1])
        if a.offers[offer] & 1 or (offered[:tried] == offered[tried]).any():
            continue
        tried += 1
        table = needed_first(a, offer)
        chosen[count] = _profile(a, table)
        if not (chosen[:count] == chosen[count]).any():
            offers[count] = offer
            for slot in range(SLOTS):
                tables[count * SLOTS + slot] = table[slot]
            count += 1
    return count


@compiled
def _chance_after(a: Arena, table: Places, face: int) -> float:
    set_root(a, table)
    column = turning(a, ROOT)
    kind, down = a.kind[table[column]], a.mark[table[column]]
    a.tables[ROOT, column] = pile_of(a, kind, down - 1, NOTHING, 0, NOTHING, face, face + 1)
    search(a, a.look_expansions, LOOK_OVERTIME)
    if a.best >= 0:
        return chance_of(a.odds[a.best])
    return chance_of(a.value[ROOT]) / 2 if a.waiting else 0.0


@compiled
def _face_at(faces: Places, place: int) -> int:
    """In `sample_order`."""
    for face in faces:
        before = same = 0
        for other in faces:
            before += sample_order(other) < sample_order(face)
            same += other == face
        if before <= place < before + same:
            break
    return int(face)


@compiled
def look_ahead(a: Arena) -> float:
    """Puts the chosen table at `ROOT`, and returns the log odds of its offer."""
    faces = unseen_cards(a)
    if a.offers[a.best] & 1 or abs(a.odds[a.best]) > DECIDED or len(faces) < 2:
        set_root(a, needed_first(a, a.best))
        return float(a.odds[a.best])
    offers, tables = np.empty(a.rivals, np.int32), np.empty(a.rivals * SLOTS, np.int32)
    rivals = _unlike_choices(a, offers, tables)
    odds, scores = a.odds[offers[:rivals]], a.scores[offers[:rivals]]
    count, totals = min(a.next_cards, len(faces)), np.zeros(rivals)
    for i in range(count if rivals > 1 else 0):
        face = _face_at(faces, sample_place(i, count, len(faces)))
        for rival in range(rivals):
            totals[rival] += _chance_after(a, tables[rival * SLOTS :], face)
    for rival in range(rivals):
        scores[rival] = score_after_look(scores[rival], odds[rival], totals[rival] / count)
    set_root(a, tables[scores.argmax() * SLOTS :])
    return float(odds[scores.argmax()])


@compiled
def play(a: Arena, expansions: int, odds: Floats, unseen: Floats) -> int:
    """Plays on from `ROOT`, and sets `won`. Returns the number of decisions.

    Each has its log odds put in `odds`, and its share of unseen cards in `unseen`.
    """
    turns = 0
    while True:
        search(a, expansions, OVERTIME)
        if a.won or a.best < 0:
            return turns
        deals = a.offers[a.best] & 1
        unseen[turns], odds[turns] = len(unseen_cards(a)) / a.deck, look_ahead(a)
        turns += 1
        renew_piles(a)
        reveal(a, deals)
