"""Learn to play: its pages, its pictures and the pools' records."""

import json
import re
from collections import Counter

import pytest
from markupsafe import Markup

from haven.engine.cards import RANK_NAMES, RANKS, SUIT_NAMES, SUITS
from haven.engine.rules import VARIANTS, find_rules
from haven.engine.view import CERTAIN
from haven.i18n.catalogue import say
from haven.i18n.chances import tell_change
from haven.site.errors import SiteError
from haven.site.pages import games, learn_files, pool_record
from haven.site.pages.figures import POSITION_TAG, draw_figures
from tests.support.tab import page_markup

HEAD = Markup('<meta name="mark" content="here">')


@pytest.fixture(scope="module")
def files():
    return {name: content.decode() for name, content in learn_files("art/", HEAD).items()}


@pytest.fixture(scope="module")
def pages(files):
    return {name: text for name, text in files.items() if name.endswith(".html")}


def picture(attributes):
    return draw_figures(f'<position alt="A picture" {attributes}>A caption.</position>')


@pytest.mark.parametrize("rules", VARIANTS, ids=lambda rules: rules.id)
def test_every_variant_has_a_whole_page_with_its_play_button(pages, rules):
    name = f"{rules.page}.html"
    page = pages[f"learn/{name}"]
    assert f'href="{name}"' in pages["learn/index.html"]
    assert f'href="../#{rules.id}"' in page
    wanted = {"The layout", "The moves", "How to win", "Strategy", "Is every deal winnable?"}
    wanted |= {"Questions", "Related games"} | ({"The stock"} if rules.has_stock else set())
    assert wanted <= set(re.findall(r"<h2[^>]*>(.*?)</h2>", page))
    assert pool_record.pool_record(rules) in page
    for words in ("Undecided does not mean lost", "friendlier deals", "Do I need an account?"):
        assert words in page


def test_the_page_that_the_table_links_to_explains_the_chance(pages):
    assert 'href="learn/chance.html"' in page_markup()
    assert 'href="chance.html"' in pages["learn/index.html"]
    assert "<h1>What the chance means</h1>" in pages["learn/chance.html"]


def test_the_chance_page_quotes_what_the_table_says(pages):
    page = pages["learn/chance.html"]
    assert say("outlook.chance", percent=62) in page
    assert tell_change(62 * CERTAIN // 100, CERTAIN // 2, 12 * CERTAIN // 100) in page
    for button in ("Find it", "Better plan"):
        assert f"<strong>{button}</strong>" in page
        assert f">{button}</button>" in page_markup()


def test_the_index_explains_each_way_to_be_coached(pages):
    ways = re.findall(r'data-do="way".*?<b>(\w+)</b>', page_markup())
    assert ways
    assert set(ways) <= set(re.findall("<dt>(.*?)</dt>", pages["learn/index.html"]))


@pytest.mark.parametrize("rules", VARIANTS, ids=lambda rules: rules.id)
def test_only_a_game_that_hides_cards_speaks_of_peeking_and_luck(pages, rules):
    page = pages[f"learn/{rules.page}.html"]
    for words in ("The coach sees the face-down cards", 'href="chance.html"'):
        assert (words in page) != rules.face_up


def test_pages_are_static_and_describe_themselves(pages):
    for pattern in ("<title>(.+)</title>", '<meta name="description" content="(.{50,170})">'):
        assert len({re.search(pattern, page)[1] for page in pages.values()}) == len(pages)
    for page in pages.values():
        assert HEAD in page
        assert not re.search(r"<script|<style| style=|<position|<idea|\{[{%#]", page)


def test_every_link_is_relative_and_leads_somewhere(files, pages):
    outside = re.compile(r"\.\./(privacy\.html|licences\.txt|art/[JQK][CDHS]\.svg)?")
    for name, page in pages.items():
        for link in re.findall(r'href="([^"]*)"', page):
            path, _, anchor = link.partition("#")
            if not outside.fullmatch(path):
                target = files[f"learn/{path}" if path else name]
                assert not anchor or target.count(f' id="{anchor}"') == 1, (name, link)


def test_each_card_that_a_caption_names_is_in_its_picture():
    card = re.compile(f"({'|'.join(RANK_NAMES)}) of ({'|'.join(SUIT_NAMES)})")
    named = [
        (RANKS[RANK_NAMES.index(rank)] + SUITS[SUIT_NAMES.index(suit)], tag[0])
        for game in games.games()
        for tag in POSITION_TAG.finditer(game.body)
        for rank, suit in card.findall(tag[2])
    ]
    assert len(named) > 30
    assert [(face, tag) for face, tag in named if f"#card-{face}" not in draw_figures(tag)] == []


def test_a_picture_shows_the_position_after_its_moves_and_no_hidden_card():
    drawn = picture('game="klondike3" deal="10" moves="t1>t0 t1>t3"')
    faces = re.findall(r'#card-(\w+)"', drawn)
    assert [face for face in faces if face != "back"] == [
        "3S",
        "2H",
        "4D",
        "3D",
        "2S",
        "KS",
        "4H",
        "7S",
    ]
    assert "Klondike, draw 3, deal 10, after 2 moves." in drawn


def boxes(drawn, mark):
    found = re.findall(mark + r'" x="(\d+)" y="(\d+)" width="(\d+)" height="(\d+)"', drawn)
    return [tuple(map(int, box)) for box in found]


def touches(drawn, face, point):
    ((x, y, width, height),) = boxes(drawn, "#card-" + face)
    return x - 15 <= point[0] <= x + width + 15 and y <= point[1] <= y + height


@pytest.mark.parametrize(
    ("attributes", "first", "last", "rings"),
    [
        ('game="pyramid" deal="1" arrows="t22+t26>f"', "JS", "2S", 2),
        ('game="pyramid" deal="37" moves="deal" arrows="s+w>f"', "6H", "7D", 2),
        ('game="tripeaks" deal="1" arrows="t20>w"', "3D", "2S", 1),
        ('game="yukon" deal="1" arrows="t4>t2x5"', "TD", "JS", 1),
    ],
)
def test_an_arrow_joins_the_two_cards_that_must_fit(attributes, first, last, rings):
    drawn = picture(attributes)
    tail, tip = re.findall(r'class="arrow(?: arrow-head)?" d="M(\d+) (\d+)', drawn)
    assert touches(drawn, first, tuple(map(int, tail)))
    assert touches(drawn, last, tuple(map(int, tip)))
    assert len(boxes(drawn, "mark")) == rings


def test_a_picture_of_a_shape_has_its_rows_and_no_outline_where_a_card_has_gone():
    drawn = picture('game="tripeaks" deal="1" moves="t20>w"')
    rows = Counter(y for _, y, _, _ in boxes(drawn, r"#card-\w+"))
    assert [rows[y] for y in sorted(rows)] == [3, 6, 9, 9, 2]
    assert (drawn.count("#card-back"), boxes(drawn, "slot")) == (19, [])


@pytest.mark.parametrize(
    ("attributes", "cause"),
    [
        ('game="freecell" deal="1" moves="t0>f"', "needs the ace of spades"),
        ('game="freecell" deal="1" arrows="t0>t1"', "cannot go on the nine of clubs"),
        ('game="freecell" deal="1" arrows="t0-t1"', "is not a move"),
        ('game="easthaven" deal="1" arrows="deal"', "cannot show a deal"),
        ('game="easthaven" deal="1" marks="KS"', "'KS' is neither a pile nor a card that shows"),
        ('game="whist" deal="1"', "no game called 'whist'"),
        ('game="freecell"', "it has no 'deal'"),
    ],
)
def test_a_picture_that_cannot_happen_stops_the_build(attributes, cause):
    with pytest.raises(SiteError, match=cause):
        picture(attributes)


@pytest.mark.parametrize(
    ("text", "cause"),
    [(None, "has no page of text"), ("<p>", "must open with"), ("+++\n+++\n", "must open with")],
)
def test_a_missing_or_bad_text_is_named(tmp_path, monkeypatch, text, cause):
    monkeypatch.setattr(games, "TEXTS", tmp_path)
    if text:
        (tmp_path / "games").mkdir()
        (tmp_path / "games/easthaven.html").write_text(text)
    with pytest.raises(SiteError, match=cause):
        games.games()


@pytest.fixture
def record(tmp_path, monkeypatch):
    monkeypatch.setattr(pool_record, "POOLS", tmp_path)

    def from_index(index):
        if index is not None:
            (tmp_path / "bakers").mkdir()
            (tmp_path / "bakers/index.json").write_text(json.dumps(index))
        return pool_record.pool_record(find_rules("bakers"))

    return from_index


def test_the_record_gives_the_pools_own_counts(record):
    html = record({"tried": 1400, "won": 1050, "lost": 343, "undecided": 7})
    assert re.findall("<dt>(.*?)</dt><dd>(.*?)</dd>", html) == [
        ("Tried", "1,400"),
        ("Won", "1,050"),
        ("Proved lost", "343"),
        ("Undecided", "7"),
    ]


@pytest.mark.parametrize(
    ("index", "cause"),
    [
        (None, "missing or damaged"),
        ([], "missing or damaged"),
        ({"tried": 5}, "missing or damaged"),
        ({"tried": 5, "won": 1, "lost": 1, "undecided": 1}, "do not add up"),
    ],
)
def test_a_bad_pool_stops_the_build(record, index, cause):
    with pytest.raises(SiteError, match=cause):
        record(index)
