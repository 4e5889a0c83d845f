"""The ideas on the pages of Learn to play."""

import re

import pytest

from haven.engine.rules import VARIANTS
from haven.i18n.ideas import name_idea, tell_rule
from haven.ideas.games import ideas_of
from haven.site.errors import SiteError
from haven.site.pages.games import games
from haven.site.pages.ideas import teach_ideas

EXAMPLE = {"id": "turn-before-dealing", "game": "easthaven", "deal": "89"}
EXAMPLE |= {"moves": "t6>t0 t0>t2x2 deal", "plan": "t1>t3 t3>t1x2 t3>t5", "other": "deal"}


def taught(prose="", **changes):
    fields = " ".join(f'{name}="{value}"' for name, value in (EXAMPLE | changes).items())
    return teach_ideas(f"<idea {fields}>{prose}</idea>")


@pytest.mark.parametrize("game", games(), ids=lambda game: game.slug)
def test_a_page_teaches_each_idea_of_its_variants_once_with_a_position(game):
    sections = re.findall(r'<h3 id="([\w-]+)">(?:(?!<h3).)*?<figure>', teach_ideas(game.body), re.S)
    wanted = {idea.id for rules in game.variants for idea in ideas_of(rules)}
    assert sorted(sections) == sorted(wanted)


@pytest.mark.parametrize("rules", VARIANTS, ids=lambda rules: rules.id)
def test_every_variant_has_ideas(rules):
    assert ideas_of(rules)


def test_the_name_and_the_rule_come_from_the_catalogue_before_the_prose():
    idea = EXAMPLE["id"]
    opening = f'<h3 id="{idea}">{name_idea(idea)}</h3>\n<p>{tell_rule(idea)}</p>\n<p>More.</p>'
    assert taught("<p>More.</p>").unescape().startswith(opening)


def test_the_caption_is_the_reason_and_the_label_speaks_it():
    html = taught()
    assert re.search('<b data-suit="C">10♣', html)
    assert re.search('aria-label="[^"]*ten of clubs', html)


def test_columns_are_numbered_when_the_reason_cites_one():
    assert re.findall(r'"column-number"[^>]*>(\d+)', taught()) == list("1234567")


@pytest.mark.parametrize(("changes", "arrows"), [({}, 3), ({"arrows": "t1>t3"}, 1)])
def test_the_plan_gets_arrows(changes, arrows):
    assert taught(**changes).count("arrow-head") == arrows


@pytest.mark.parametrize(
    ("changes", "cause"),
    [
        ({"id": "no-such-idea"}, "idea no-such-idea of easthaven deal 89 .* finds turn-before"),
        ({"plan": "deal"}, "the coach finds no idea there"),
        ({"other": ""}, "each need a move"),
        ({"plan": "t0>f"}, "cannot be drawn"),
    ],
)
def test_a_position_that_does_not_show_its_idea_stops_the_build(changes, cause):
    with pytest.raises(SiteError, match=cause):
        taught(**changes)
