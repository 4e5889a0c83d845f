import json
import re
from random import Random

import pytest

from haven.engine.deal import deal
from haven.engine.moves import replay
from haven.engine.notation import parse_line
from haven.engine.rules import find_rules
from haven.engine.view import View, is_plan
from haven.i18n.catalogue import say
from haven.storage.links import Replay
from tests.support.command_line import haven, record, record_file
from tests.support.fair import (
    BLUNDER,
    HIDING,
    KING_INTO_GAP,
    LONG_PLAN,
    PLANTED,
    SLIPS,
    WELL_FOUND,
    dealt_otherwise,
    novice_line,
    planted_blunder,
)
from tests.support.positions import position
from tests.support.saves import played
from tests.support.short_wins import START, shortest_win, with_detour, with_losing_move

BLUNDERED = record(planted_blunder("").history.position, PLANTED, id="oops")


def text(line):
    return " ".join(map(str, line))


def reviews(tmp_path, *records):
    return haven("review", "--file", record_file(tmp_path, *records), "--json").records


@pytest.mark.parametrize("game", HIDING)
def test_a_review_adds_up_and_is_the_same_however_the_unseen_cards_lie(tmp_path, game):
    start, line = deal(find_rules(game), 7), novice_line(game, 7, 14)
    other = dealt_otherwise(start, line, Random(1))
    assert other != start
    first, second = reviews(tmp_path, *(record(each, text(line), id=1) for each in (start, other)))
    assert first == second
    assert list(first) == ["id", "game", "start", "end", "moves"]
    assert first["start"] == haven("advise", game, 7, "--json").records[0]["chance"]
    chance = first["start"]
    for i, move in enumerate(first["moves"]):
        before = replay(start, line[:i])
        table = View(before).table
        assert move["move"] == str(line[i])
        assert {move["cost"] > 0} == {field in move for field in ("better", "idea", "why")}
        assert not move["luck"] or is_plan(table, line[i : i + 1])
        assert "better" not in move or is_plan(table, parse_line(text(move["better"])))
        chance += move["luck"] - move["cost"]
        assert -1e-9 <= chance <= 1 + 1e-9
    assert chance == pytest.approx(first["end"])


def test_a_blunder_costs_most_and_a_king_into_a_gap_next_to_nothing(tmp_path):
    [review] = reviews(tmp_path, BLUNDERED)
    costs = [move["cost"] for move in review["moves"]]
    assert costs[BLUNDER - 1] == max(costs) > 0.1
    assert costs[KING_INTO_GAP - 1] < 0.03
    told = haven("review", "--file", record_file(tmp_path, BLUNDERED)).out.splitlines()
    assert re.fullmatch(r"oops: from \d+% to \d+% \(Easthaven\)\.", told[0])
    assert told[1] == say("opening.lesson_plain", number=BLUNDER, idea="Turn before you deal")
    assert re.fullmatch(r"Move 5, deal: from \d+% to \d+%\.", told[3])
    blunder = review["moves"][BLUNDER - 1]
    assert blunder["idea"] == "turn-before-dealing"
    assert blunder["why"].startswith("Turn before you deal. ")
    assert blunder["why"] in " ".join(line.strip() for line in told)


def test_the_stages_of_a_long_plan_are_the_whole_of_it():
    told = haven("review", LONG_PLAN).out.splitlines()
    at = told.index("  Stage 1 of 2: Build a run of 7 cards in column 2.")
    assert told[at + 2].startswith("  Stage 2 of 2: ")
    better = haven("review", LONG_PLAN, "--json").records[0]["moves"][19]["better"]
    assert (told[at + 1] + told[at + 3]).split() == better


def test_small_slips_are_one_lesson_and_a_hard_plan_is_praised(tmp_path):
    easthaven, (number, *moves) = find_rules("easthaven"), WELL_FOUND
    games = (
        record(deal(easthaven, SLIPS[0]), SLIPS[1]),
        record(deal(easthaven, number), text(moves)),
    )
    told = haven("review", "--file", record_file(tmp_path, *games)).out
    assert "\nTurn before you deal: 2 small slips, which together cost about" in told
    assert re.findall(r"Move (\d), deal\.", told) == ["1", "3"]
    assert "Move 10, t4>t0. Well found!" in told


def test_the_coachs_own_moves_cost_nothing(tmp_path):
    start, line = deal(find_rules("easthaven"), 3), []
    for _ in range(8):
        path = record_file(tmp_path, record(replay(start, parse_line(text(line)))))
        line += haven("advise", "--file", path, "--json").records[0]["line"]
    [review] = reviews(tmp_path, record(start, text(line)))
    assert {move["cost"] for move in review["moves"]} == {0}


def test_a_move_that_can_be_taken_back_is_never_charged(tmp_path):
    start = planted_blunder("").history.position
    [review] = reviews(tmp_path, record(start, "t0>f t0>f t0>f t1>t0 t1>f t2>f t3>f t4>f"))
    assert review["end"] > 0.5
    to_and_fro = position("easthaven", "#KC #QC JC | QD | QH | QS | KD | KH | KS")
    [review] = reviews(tmp_path, record(to_and_fro, "t3>t4 t4>t3 t3>t5 t5>t4"))
    assert {(move["cost"], move["luck"]) for move in review["moves"]} == {(0, 0)}


def test_in_an_open_game_the_losing_move_costs_everything(tmp_path):
    start, line = deal(find_rules("freecell"), 900_002), novice_line("freecell", 900_002)
    [review] = reviews(tmp_path, record(start, text(line)))
    [(at, move)] = [(i, move) for i, move in enumerate(review["moves"]) if move["cost"]]
    assert (review["start"], move["cost"], review["end"]) == (1, 1, 0)
    assert replay(start, line[:at] + parse_line(text(move["better"]))).is_won()


def test_a_won_game_ends_at_1_and_one_with_no_move_where_it_starts(tmp_path):
    ending = position("easthaven", "#KS QS | KH")
    won, idle = reviews(tmp_path, record(ending, "t0>f t0>f t1>f"), record(ending, ""))
    assert won["end"] == 1
    assert (idle["moves"], idle["end"]) == ([], idle["start"])


@pytest.mark.parametrize("wrap", ["{}", "#{}", "https://haven.test/play/#{}."])
def test_a_replay_link_is_reviewed_like_its_record(tmp_path, wrap):
    line = novice_line("easthaven", 7, 6)
    attempt = played("easthaven", 7, line)
    link = wrap.format(Replay(attempt.start, 60, attempt.history).link)
    as_record = record(attempt.start.position(), text(line), id="easthaven-7")
    assert haven("review", link, "--json").records == reviews(tmp_path, as_record)


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        ((), "Give either a replay link or --file"),
        (("#replay/1/x", "--file", "x"), "Give either a replay link or --file"),
        (("#easthaven/7",), "no replay link"),
        (("games.jsonl",), "a file needs --file"),
        (("#replay/1/easthaven/7/60",), "cut off"),
    ],
)
def test_what_is_no_game_is_refused(arguments, cause):
    run = haven("review", *arguments)
    assert (run.status, run.out) == (2, "")
    assert cause in run.err


def test_a_bad_record_is_named_and_hides_no_other(tmp_path):
    fields = json.loads(BLUNDERED)
    bad = [
        re.sub(r'"#\w\w"', '"##"', BLUNDERED),
        json.dumps(fields | {"line": ["t0>f", "t6>f"]}),
        json.dumps(fields | {"line": None}),
    ]
    run = haven("review", "--file", record_file(tmp_path, *bad, BLUNDERED), "--json")
    assert (run.status, len(run.records)) == (2, 1)
    for told, cause in zip(
        run.err.splitlines(), ("haven advise", "move 2, t6>f, is illegal", "no 'line'"), strict=True
    ):
        assert cause in told


def test_in_an_open_game_the_waste_adds_up_to_the_moves_over_par(tmp_path):
    before, detour, rest = with_detour()
    path = record_file(tmp_path, record(START, text(before + detour + rest), id="long"))
    [review] = haven("review", "--file", path, "--json").records
    wasted = [move["wasted"] for move in review["moves"]]
    assert (review["par"], review["start"], review["end"]) == (len(shortest_win()), 1, 1)
    assert sum(wasted) == sum(wasted[len(before) :][:3]) == 3
    for at, move in enumerate(review["moves"]):
        assert ("why" in move) == ("idea" in move) == ("better" in move) == bool(move["wasted"])
        assert (move["cost"], move["luck"]) == (0, 0)
        if move["wasted"]:
            assert replay(START, (before + detour)[:at] + parse_line(text(move["better"]))).is_won()
    told = haven("review", "--file", path).out.splitlines()
    par = review["par"]
    assert told[0].startswith(f"long: won in {par + 3} moves; par is {par}, and 3 wasted (Seah")
    assert told[1].startswith(f"Move {len(before) + 1}, {detour[0]}. That wastes")


def test_in_an_open_game_the_losing_move_has_its_why(tmp_path):
    before, move = with_losing_move()
    [review] = reviews(tmp_path, record(START, text([*before, move])))
    losing = review["moves"][-1]
    assert losing["idea"] == "keep-landing-places"
    assert losing["why"].startswith("Keep the place that a card needs. To get at the ")
    assert losing["why"].endswith(" can never get home.")


def test_a_deal_that_cannot_be_won_has_no_par(tmp_path):
    [review] = reviews(tmp_path, record(deal(find_rules("seahaven"), 1_000_040), "t0>c2"))
    assert (review["par"], review["start"], review["moves"][0]["wasted"]) == (None, 0, 0)
