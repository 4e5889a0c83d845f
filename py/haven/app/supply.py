"""Has the worker prove and grade fresh deals, shortly before a pool is used up and ever after."""

from __future__ import annotations

from typing import TYPE_CHECKING

from haven.coach.errands import Errand
from haven.engine.deal import LAST_DEAL
from haven.player.fresh import AHEAD, FIRST_FRESH, load_fresh
from haven.player.met_deals import load_met_deals
from haven.player.store import FRESH_KEY

if TYPE_CHECKING:
    from haven.app.ports import Host
    from haven.coach.coach import Coach
    from haven.coach.searcher import Answer
    from haven.player.pools import Pool
    from haven.player.store import Store

_NEARLY_USED_UP = 10  # deals left
_STATES = 20_000  # A harder deal is passed over, to spare the battery.


class Supply:
    def __init__(self, host: Host, store: Store, coach: Coach) -> None:
        self._host = host
        self._store = store
        self._coach = coach
        self._asked: set[str] = set()  # the games that the worker has yet to answer for

    def top_up(self, game: str, pool: Pool, choice: str) -> None:
        """`choice` is the setting for new deals."""
        fresh = load_fresh(self._store, game)
        if choice == "random" or game in self._asked or len(fresh.ready_for(choice)) >= AHEAD:
            return
        numbers = pool.numbers(None if choice == "any" else choice)
        left = len(load_met_deals(self._store, game).undealt(numbers))
        if left > _NEARLY_USED_UP and choice not in fresh.used_up:
            return
        number = FIRST_FRESH + self._host.below(LAST_DEAL - FIRST_FRESH)

        def proved(answer: Answer) -> None:
            self._asked.remove(game)
            if "mark" in answer:
                known = load_fresh(self._store, game)
                known.add((number, answer["mark"], answer["line"]))
                self._store.save(FRESH_KEY + game, known.to_data())
                self.top_up(game, pool, choice)

        self._asked.add(game)
        record = {"game": game, "number": number, "states": _STATES, "cuts": pool.cuts}
        self._coach.run_errand(Errand("proof", record, proved))
