import json
import re
import subprocess
import sys
from random import Random

import pytest

from haven.engine.deal import deal
from haven.engine.moves import replay
from haven.engine.notation import parse_line
from haven.engine.rules import find_rules
from haven.engine.view import View, is_plan
from tests.support.command_line import haven, record, record_file
from tests.support.fair import HIDING, novice_line, reshuffled
from tests.support.positions import position

ENDING = record(position("easthaven", "#KS QS | KH"), id="é")
ADVISE = [sys.executable, "-m", "haven", "advise", "--file", "-", "--json"]


def masked(text):
    return re.sub(r'"#\w\w"', '"##"', text)


@pytest.mark.parametrize("game", HIDING)
def test_what_follows_a_hash_never_changes_the_answer(tmp_path, game):
    start = replay(deal(find_rules(game), 1), novice_line(game, 1, 3))
    plain = record(start, id=1)
    others = [record(reshuffled(start, (), Random(1)), id=1), masked(plain)]
    path = record_file(tmp_path, plain, *others, masked(plain).replace("##", "#?"))
    first, *rest = haven("advise", "--file", path, "--json").records
    assert rest == [first] * 3
    assert list(first) == ["id", "game", "chance", "line", "idea", "reason"]
    assert 0 < first["chance"] < 1
    replay(start, parse_line(" ".join(first["line"])))


def test_the_reason_names_the_idea():
    [answer] = haven("advise", "easthaven", 12, "--json").records
    assert answer["idea"] == "turn-before-dealing"
    assert answer["reason"].startswith("Turn before you deal. The ace of hearts can go home.")


@pytest.mark.parametrize("game", ["easthaven", "spider2", "klondike3", "pyramid"])
def test_the_student_gives_the_same_fields_with_no_chance_and_does_not_peek(tmp_path, game):
    start = replay(deal(find_rules(game), 1), novice_line(game, 1, 3))
    path = record_file(
        tmp_path, record(start, id=1), record(reshuffled(start, (), Random(1)), id=1)
    )
    first, other = haven("advise", "--file", path, "--student", "--json").records
    assert first == other
    assert (list(first), first["chance"]) == (
        ["id", "game", "chance", "line", "idea", "reason"],
        None,
    )
    assert is_plan(View(start).table, parse_line(" ".join(first["line"])))


def test_a_stock_card_without_a_hash_has_been_seen(tmp_path):
    unseen = json.loads(record(deal(find_rules("klondike3"), 3)))
    seen = json.loads(json.dumps(unseen))
    seen["position"]["stock"] = [card[1:] for card in seen["position"]["stock"]]
    path = record_file(tmp_path, json.dumps(unseen), json.dumps(seen))
    blind, knowing = haven("advise", "--file", path, "--json").records
    assert blind["line"] == ["deal"]
    assert knowing["line"][-1].startswith("t")


def test_an_open_game_is_solved():
    [answer] = haven("advise", "freecell", 1, "--json").records
    assert (answer["id"], answer["chance"]) == ("freecell-1", 1)
    assert replay(deal(find_rules("freecell"), 1), parse_line(" ".join(answer["line"]))).is_won()


def test_a_lost_game_and_a_won_one_have_no_line(tmp_path):
    lost = record(position("seahaven", "KH 7H 8H", cells="9H TH JH QH"), id="a")
    run = haven(
        "advise", "--file", record_file(tmp_path, lost, record(position("spider2"), id="b"))
    )
    assert run.out.splitlines() == [
        "a: 0% to win (Seahaven Towers). This game cannot be won.",
        "b: 100% to win (Spider, 2 suits). This game is won.",
    ]


@pytest.mark.parametrize(
    ("old", "new", "cause"),
    [
        ('"QS"', '"##"', "the last card of column 1 is face up, so it must be named"),
        ('"#KS", ', "", "Easthaven has 52 cards, not 51 named and 0 unseen"),
        ('"#KS"', '"##", "##"', "Easthaven has 52 cards, not 51 named and 2 unseen"),
        ('"QS"', '"KH"', "the king of hearts appears too often"),
        ('["KH"]', '["KH", "##"]', "'##' cannot lie face down there"),
    ],
)
def test_an_impossible_view_is_named_and_the_next_is_answered(tmp_path, old, new, cause):
    run = haven("advise", "--file", record_file(tmp_path, ENDING.replace(old, new), ENDING))
    assert (run.status, run.out.count("to win")) == (2, 1)
    assert run.err.endswith(f"line 1: {cause}.\n")


@pytest.mark.parametrize("command", [("solve", "--file"), ("check",)])
def test_the_commands_that_see_every_card_point_to_advise(tmp_path, command):
    run = haven(*command, record_file(tmp_path, masked(ENDING)))
    assert run.status == 2
    assert "'##' is an unseen card, which only 'haven advise' takes" in run.err


def test_each_record_on_standard_input_is_answered_before_the_next_is_sent():
    pipes = dict.fromkeys(("stdin", "stdout", "stderr"), subprocess.PIPE)
    with subprocess.Popen(ADVISE, encoding="utf-8", **pipes) as process:
        for text in (ENDING, json.dumps(json.loads(ENDING), indent=2), "\n  " + ENDING, "{]"):
            print(text, file=process.stdin, flush=True)
            if text != "{]":
                assert json.loads(process.stdout.readline())["id"] == "é"
        number = len(json.dumps(json.loads(ENDING), indent=2).splitlines()) + 4
        assert f"line {number}: the record is not valid JSON" in process.stderr.readline()
    assert process.returncode == 2


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16", "cp1252"])
def test_standard_input_may_come_as_windows_writes_it(encoding):
    data = f"{ENDING}\r\n\r\n{ENDING}".encode(encoding)
    out = subprocess.run(ADVISE, input=data, capture_output=True, check=True).stdout
    assert [json.loads(line)["id"] for line in out.splitlines()] == ["é", "é"]


def test_a_search_that_runs_out_gives_no_chance(monkeypatch, tmp_path):
    monkeypatch.setattr("haven.fair.all_seen.STATES", 5)
    monkeypatch.setattr("haven.solver.review.study._VERDICT_STATES", 1)
    [answer] = haven("advise", "freecell2", 209, "--json").records
    assert (answer["chance"], answer["line"]) == (None, [])
    assert "chance not known (FreeCell, 2 cells)" in haven("advise", "freecell2", 209).out
    path = record_file(tmp_path, record(deal(find_rules("freecell2"), 209), "t0>c0"))
    [review] = haven("review", "--file", path, "--json").records
    assert (review["start"], review["end"], review["moves"][0]["luck"]) == (None, None, None)
