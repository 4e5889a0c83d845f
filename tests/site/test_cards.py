"""The sprite, the court figures and the picker."""

import gzip
import re
from xml.etree import ElementTree

import pytest

from haven.engine.cards import RANKS, SUITS
from haven.engine.rules import VARIANTS, find_rules
from haven.site.errors import SiteError
from haven.site.pages import art_files, picker, sprite
from haven.site.pages.shapes import numbers
from haven.site.paths import PROJECT, WEB


@pytest.fixture(scope="module")
def symbols():
    return {symbol.get("id"): symbol for symbol in ElementTree.fromstring(sprite("art/"))}


def test_the_sprite_has_every_card_the_back_and_the_suits(symbols):
    cards = {f"card-{rank}{suit}" for rank in RANKS for suit in SUITS}
    assert set(symbols) == cards | {"card-back"} | {f"suit-{suit}" for suit in SUITS}


@pytest.mark.parametrize(("rank", "pips"), list(zip("A23456789T", range(1, 11))))
def test_a_full_face_has_as_many_pips_as_its_rank(symbols, rank, pips):
    for suit in SUITS:
        field = symbols[f"card-{rank}{suit}"].find(f"g[@class='face-full ink-{suit}']//path")
        assert field.get("d").count("M") == pips


def test_the_sprite_stays_small():
    assert len(gzip.compress(sprite("art.0123456789/").encode())) < 7000


def test_nothing_needs_inline_styles_which_the_policy_forbids():
    assert "style" not in sprite("art/") + picker()


def test_the_stylesheet_knows_every_class_of_the_sprite():
    styled = set(re.findall(r"\.([a-z][\w-]+)", (WEB / "styles/cards.css").read_text()))
    used = " ".join(re.findall(r'class="([^"]+)"', sprite("art/"))).split()
    assert set(used) <= styled


def test_each_court_waits_for_its_own_figure(symbols):
    files = art_files(PROJECT / "node_modules")
    assert len(set(files.values())) == 12
    for name, content in files.items():
        images = list(symbols[f"card-{name[:2]}"].iter("image"))
        assert [(i.get("href"), i.get("data-href")) for i in images] == [(None, f"art/{name}")] * 2
        assert len(ElementTree.fromstring(content).find("{*}g")) == 6  # four inks, two pens


def test_missing_art_says_how_to_get_it(tmp_path):
    with pytest.raises(SiteError, match=r"card art is missing.*make setup"):
        art_files(tmp_path)


def test_numbers_are_short_and_stay_apart():
    assert numbers(10.0, 0.54, -0.46, -0.04, 100.5, 20.04) == "10 .5-.5 0 100.5 20"


def test_the_picker_leads_with_our_three_games_and_offers_every_variant():
    entries = ElementTree.fromstring(f"<ul>{picker()}</ul>")
    names = [entry.findtext("h3") for entry in entries]
    assert names[:3] == ["Easthaven", "Spider", "Seahaven Towers"]
    assert len(names) == len({rules.name for rules in VARIANTS})
    buttons = list(entries.iter("button"))
    assert [button.get("data-value") for button in buttons] == [rules.id for rules in VARIANTS]
    for button in buttons:
        assert button.get("aria-label") == f"Play {find_rules(button.get('data-value')).title}"
        assert button.text.lower() in button.get("aria-label").lower()


def test_each_game_has_its_own_light_picture():
    pictures = list(ElementTree.fromstring(f"<ul>{picker()}</ul>").iter("svg"))
    assert len({ElementTree.tostring(picture) for picture in pictures}) == len(pictures)
    for picture in pictures:
        assert picture.get("viewBox") == pictures[0].get("viewBox")
        assert len(picture) <= 8
