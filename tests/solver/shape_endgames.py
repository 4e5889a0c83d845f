"""Seeded small positions of Pyramid and TriPeaks."""

from haven.engine.cards import KING, rank_of
from haven.engine.deal import full_deck
from haven.engine.moves import shape_of
from haven.engine.position import Position
from haven.engine.records import with_removed


def shape_endgame(rules, rng, size):
    """About `size` cards in play, in any pass. One in four has holes that play never makes."""
    shape = shape_of(rules)
    cards = _cards(rules, rng, size)
    count = min(max(1, round(len(cards) * rng.uniform(0.35, 0.7))), len(shape.covers))
    places = _places(shape, rng, count)
    columns = tuple((cards.pop(),) if place in places else () for place in range(len(shape.covers)))
    turned = rng.randint(0, len(cards))
    if not rules.foundations:  # A long stock is too much for a search that prunes nothing.
        turned = max(1, len(cards) - rng.randint(1, 6))
    position = Position(
        rules,
        columns,
        tuple(len(column) * shape.hides_covered for column in columns),
        (),
        tuple(cards[turned:]),
        tuple(cards[:turned]),
        ((),) * rules.foundations,
        redeals=rng.randrange(rules.passes),
    )
    in_play = {*cards, *sum(columns, ())}
    gone = tuple(card for card in full_deck(rules) if card not in in_play)
    return shape.settle(with_removed(position, gone))


def in_pass(p, number):
    return Position(
        p.rules, p.columns, p.hidden, (), p.stock, p.waste, p.foundations, redeals=number - 1
    )


def _cards(rules, rng, size):
    """Nearly all have a partner, or where cards do not leave in pairs, a neighbour."""
    deck = full_deck(rules)
    rng.shuffle(deck)
    if not rules.foundations:
        first = rng.randrange(KING)
        deck.sort(key=lambda card: (rank_of(card) + first) % KING + rng.gauss(0, 1))
        return rng.sample(deck[:size], size)
    cards = []
    while len(cards) < size:
        cards.append(deck.pop())
        partners = [card for card in deck if rank_of(card) + rank_of(cards[-1]) == KING]
        if partners and rng.random() < 0.97:
            deck.remove(partners[0])
            cards.append(partners[0])
    rng.shuffle(cards)
    return cards


def _places(shape, rng, count):
    places = list(range(len(shape.covers)))
    if rng.random() < 0.25:
        return rng.sample(places[: count + 4], count)
    while len(places) > count:
        places.remove(rng.choice([at for at in places if not {*shape.covers[at]} & {*places}]))
    return places
