"""An idea on a page of Learn to play: its name and rule, and a position that the coach explains.

    <idea id="turn-before-dealing" game="easthaven" deal="12" moves="t0>t4" plan="t3>t5x2"
      other="deal"><p>More about it, if there is more to say.</p></idea>

`moves` lead from the deal to the position. `plan` is the better line from there, and `other` the
worse move with whatever follows it. The caption is the coach's own reason. The plan's first moves
get arrows, unless `arrows` names fewer or more of them.
"""

import re
from itertools import takewhile

from markupsafe import Markup

from haven.engine.moves import DEAL, Move
from haven.engine.notation import parse_line
from haven.engine.view import View
from haven.i18n.ideas import name_idea, tell_facts, tell_rule
from haven.i18n.suit_signs import split_at_cards
from haven.ideas.explain import why_not
from haven.site.pages.figures import draw_scene, marked, naming_faults, scene_of, tag_fields
from haven.site.templates import render

IDEA_TAG = re.compile(r'<idea((?:\s+\w+="[^"]*")+)\s*>(.*?)</idea>', re.DOTALL)
_ARROWS = 3


def teach_ideas(text: str) -> Markup:
    """This HTML with each `<idea>` written out. Raises `SiteError` unless its position shows it."""
    return Markup(IDEA_TAG.sub(lambda tag: _section(tag_fields(tag[1]), tag[2]), text))


def _section(fields: dict[str, str], prose: str) -> str:
    with naming_faults(f"idea {fields.get('id', '?')}", fields):
        idea, figure = fields["id"], _example(fields)
    return render(
        "learn/idea.html",
        idea=idea,
        name=name_idea(idea),
        rule=tell_rule(idea),
        prose=Markup(prose.strip()),
        figure=Markup(figure),
    ).strip()


def _example(fields: dict[str, str]) -> str:
    scene, plan, other = scene_of(fields), parse_line(fields["plan"]), parse_line(fields["other"])
    if not (plan and other):
        raise ValueError("its plan and its other line each need a move")
    why = why_not(View(scene.position, scene.seen).table, plan, other)
    if why.idea != fields["id"]:
        raise ValueError(f"the coach finds {why.idea or 'no idea'} there")
    rings = [(pile, range(index, index + 1)) for pile, index in why.places]
    if DEAL in (plan[0], other[0]):
        rings += marked(scene, "s")
    arrows = parse_line(fields["arrows"]) if "arrows" in fields else _up_to_a_deal(plan[:_ARROWS])
    return draw_scene(
        scene,
        tell_facts(why, spoken=True),
        render("learn/reason.html", parts=split_at_cards(tell_facts(why))).strip(),
        arrows=arrows,
        rings=rings,
        worse=_up_to_a_deal(other[:1]),
        numbered=any(name.endswith("column") for _, values in why.facts for name in values),
    )


def _up_to_a_deal(line: list[Move]) -> list[Move]:
    return list(takewhile(lambda move: move != DEAL, line))
