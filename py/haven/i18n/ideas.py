"""Ideas, and the reasons that name them, in words."""

from __future__ import annotations

from typing import Protocol, Sequence

from haven.i18n.catalogue import CATALOGUE, capital, say, say_short
from haven.i18n.goals import tell_reason


class Reasoned(Protocol):
    """An `ideas.why.Why`."""

    idea: str
    facts: Sequence[tuple[str, dict[str, int]]]


def name_idea(idea: str) -> str:
    """`Turn before you deal`, with no full stop."""
    return say("idea." + idea)


def tell_rule(idea: str) -> str:
    return say("rule." + idea)


def is_idea(idea: str) -> bool:
    """A later release may have stored others."""
    return "idea." + idea in CATALOGUE


def tell_facts(why: Reasoned, *, spoken: bool = False) -> str:
    """Cards are written as `8♠`, unless it is to be `spoken`."""
    tell = say if spoken else say_short
    return " ".join([capital(tell(key, **values)) for key, values in why.facts])


def tell_why(why: Reasoned, *, spoken: bool = False) -> str:
    """The idea's name, if there is one, and then the facts."""
    facts = tell_facts(why, spoken=spoken)
    return say("coach.why", idea=name_idea(why.idea), facts=facts) if why.idea else facts


def tell_advice(
    goal: tuple[str, dict[str, int]], why: Reasoned | None, *, is_stage: bool, spoken: bool = False
) -> str:
    """All but the idea's name. The goal is left out where the idea's facts tell of it."""
    if why is None or not why.facts:
        return tell_reason(goal)
    facts, aim = tell_facts(why, spoken=spoken), tell_reason(goal, short=not spoken)
    if not why.idea:
        return aim + " " + facts
    return facts + " " + aim if is_stage else facts
