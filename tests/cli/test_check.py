import json

import pytest

from tests.support.command_line import haven, record, record_file
from tests.support.positions import position, shaped

ENDING = position("seahaven", "QS KS")
WINS = record(ENDING, "t0>c0 t0>f c0>f", id="good")
ILLEGAL = record(ENDING, "t0>c0 t0>t1 c0>f", id="cheat")
UNFINISHED = record(ENDING, "t0>c0 t0>f", id="short")


def test_winning_lines_pass_and_records_with_no_line_are_counted(tmp_path):
    no_lines = [
        record(ENDING, verdict="unwinnable"),
        record(ENDING, "", verdict="unknown"),
        '{"number": 1, "tableau": []}',
    ]
    run = haven("check", record_file(tmp_path, WINS, *no_lines))
    assert (run.status, run.err) == (0, "")
    assert run.out == "Checked 1 line: 1 won, 0 failed; 3 skipped with no line.\n"


def test_an_illegal_line_names_the_record_the_move_and_the_refusal(tmp_path):
    path = record_file(tmp_path, WINS, ILLEGAL, WINS)
    run = haven("check", path)
    assert run.status == 1
    assert run.out.splitlines() == [
        f"{path}, line 2 (cheat): move 2, t0>t1, is illegal: Only a king can fill an empty column.",
        "Checked 3 lines: 2 won, 1 failed; 0 skipped with no line.",
    ]


def test_a_line_that_stops_short_says_how_far_it_got(tmp_path):
    run = haven("check", record_file(tmp_path, UNFINISHED))
    assert run.status == 1
    assert "(short): the line does not win: it ends with 51 of 52 cards home." in run.out


def test_pairs_are_replayed_and_a_records_pass_counts(tmp_path):
    last = shaped("pyramid", "0:7H", waste="6S 2C", **{"pass": 3})
    second = shaped("pyramid", "0:7H", waste="6S 2C", **{"pass": 2})
    lines = [record(each, "deal s+t0>f") for each in (second, last)] + [record(second, "deal")]
    run = haven("check", "--json", record_file(tmp_path, *lines))
    assert [each["result"] for each in run.records] == ["wins", "illegal", "unfinished"]
    assert run.records[2]["reason"].endswith("it ends with 1 of 28 places still filled")


def test_a_move_after_the_win_is_still_judged(tmp_path):
    path = record_file(tmp_path, record(ENDING, "t0>c0 t0>f c0>f t0>f"))
    assert haven("check", path).status == 1


@pytest.mark.parametrize(("start", "status"), [(ENDING, 1), (position("seahaven"), 0)])
def test_an_empty_line_that_claims_a_win_is_checked(tmp_path, start, status):
    run = haven("check", record_file(tmp_path, record(start, "", verdict="winnable")))
    assert (run.status, "Checked 1 line" in run.out) == (status, True)


def test_json_gives_one_result_a_record(tmp_path):
    path = record_file(tmp_path, WINS, ILLEGAL, UNFINISHED, record(ENDING))
    run = haven("check", "--json", path)
    assert run.status == 1
    assert run.records[0] == {
        "id": "good", "file": str(path), "line_number": 1,
        "result": "wins", "moves": 3, "reason": None,
    }  # fmt: skip
    assert [(each["id"], each["result"], each["moves"]) for each in run.records[1:]] == [
        ("cheat", "illegal", 1),
        ("short", "unfinished", 2),
        (f"{path}:4", "skipped", 0),
    ]


@pytest.mark.parametrize(
    ("line", "cause"),
    [
        (["t0>c0", "t0-f"], "move 2: 't0-f' is not a move"),
        ([None], "move 1: 'null' is not a move"),
        (7, "'line' must be a list of moves"),
    ],
)
def test_a_malformed_line_is_bad_input_and_not_a_failed_line(tmp_path, line, cause):
    path = record_file(tmp_path, json.dumps(json.loads(WINS) | {"line": line}))
    run = haven("check", path)
    assert (run.status, run.err) == (2, f"haven: {path}, line 1: {cause}.\n")


def test_bad_input_outranks_a_failed_line_and_later_files_still_run(tmp_path):
    run = haven("check", tmp_path / "gone.jsonl", record_file(tmp_path, ILLEGAL, WINS))
    assert run.status == 2
    assert run.out.endswith("1 won, 1 failed; 0 skipped with no line, 1 unreadable.\n")
