"""A stock that is turned onto a waste, and the passes through it."""

from haven.engine.move import Refusal
from haven.engine.position import Position


def can_turn(position: Position) -> bool:
    return bool(position.stock) or (bool(position.waste) and not position.is_last_pass())


def turn(position: Position) -> Position:
    """The next cards onto the waste, or the waste back into an empty stock."""
    rules, redeals = position.rules, position.redeals
    if position.stock:
        stock = position.stock[: -rules.draw]
        waste = position.waste + tuple(reversed(position.stock[-rules.draw :]))
    elif not position.waste:
        raise Refusal("refusal.nothing_to_turn" if rules.draw else "refusal.no_stock")
    elif position.is_last_pass():
        raise Refusal("refusal.last_pass" if rules.passes > 1 else "refusal.no_redeal")
    else:
        stock, waste = tuple(reversed(position.waste)), ()
        redeals += bool(rules.passes)
    return Position(
        rules, position.columns, position.hidden, position.cells,
        stock, waste, position.foundations, position.held, redeals,
    )  # fmt: skip


def cards_to_come(position: Position) -> list[int]:
    """Those that are on top of the waste now, or that turning alone brings there."""
    draw, stock = position.rules.draw, position.stock
    cards = list(position.waste[-1:]) + [stock[at] for at in range(len(stock) - draw, 0, -draw)]
    if not position.is_last_pass():
        again = position.waste + tuple(reversed(stock))
        cards += [again[at] for at in range(draw - 1, len(again), draw)] + list(again[-1:])
    return sorted(set(cards + list(stock[:1])))
