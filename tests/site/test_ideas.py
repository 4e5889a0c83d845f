"""The ideas on the pages of Learn to play."""

import re

import pytest

from haven.engine.rules import VARIANTS
from haven.i18n.ideas import name_idea, tell_rule
from haven.ideas.games import ideas_of
from haven.site.errors import SiteError
from haven.site.pages.games import games
from haven.site.pages.ideas import IDEA_TAG, teach_ideas

EXAMPLE = {"id": "play-before-turning", "game": "tripeaks", "deal": "840"}
EXAMPLE |= {"plan": "t19>w t25>w t23>w deal", "other": "deal"}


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
    assert re.search('The <b data-suit="S">K♠.*?</b> fits on the <b data-suit="H">Q♥', html)
    assert 'aria-label="The king of spades fits on the queen of hearts' in html
    assert html.count('class="mark"') == 3  # those two, and the stock


def test_columns_are_numbered_just_where_a_reason_cites_one():
    tags = [teach_ideas(tag[0]) for game in games() for tag in IDEA_TAG.finditer(game.body)]
    found = {
        ("column-number" in html, bool(re.search(r"<figcaption>.*[Cc]olumns? \d", html)))
        for html in tags
    }
    assert found == {(True, True), (False, False)}


@pytest.mark.parametrize(
    ("changes", "arrows", "crossed"),
    [
        ({}, 3, 0),
        ({"arrows": "t19>w"}, 1, 0),
        ({"id": "follow-the-chain", "other": "t20>w"}, 4, 1),
    ],
)
def test_the_plan_gets_arrows_and_the_worse_move_is_crossed_out(changes, arrows, crossed):
    html = taught(**changes)
    assert (html.count("arrow-head"), html.count('class="worse"')) == (arrows, crossed)


@pytest.mark.parametrize(
    ("changes", "cause"),
    [
        ({"id": "no-such-idea"}, "idea no-such-idea of tripeaks deal 840 .* finds play-before"),
        ({"plan": "deal"}, "the coach finds no idea there"),
        ({"other": ""}, "each need a move"),
        ({"plan": "t0>f"}, "cannot be drawn"),
    ],
)
def test_a_position_that_does_not_show_its_idea_stops_the_build(changes, cause):
    with pytest.raises(SiteError, match=cause):
        taught(**changes)
