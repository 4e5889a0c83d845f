"""What every command shares: usage errors, pipes and encodings."""

import os
import subprocess
import sys

import pytest

from haven.cli.commands import COMMANDS
from tests.support.command_line import haven, record, record_file
from tests.support.positions import position

HAVEN = [sys.executable, "-m", "haven"]


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        ([], "required: COMMAND"),
        (["play"], "invalid choice: 'play'"),
        (["check"], "required: FILE"),
        (["deal", "freecell"], "required: NUMBER"),
        (["deal", "freecell", "1", "--fast"], "unrecognized arguments: --fast"),
        (["deal", "poker\nnight", "1"], "no game called 'poker\\nnight'"),
        (["deal", "freecell", "0"], "There is no deal 0"),
        (["deal", "freecell", "-3"], "There is no deal -3"),
        (["deal", "seahaven", "-1"], "'-1' is not a deal number"),
        (["solve"], "Give a game and a deal number"),
        (["solve", "freecell"], "Give a game and a deal number"),
        (["solve", "poker", "1"], "no game called 'poker'"),
        (["solve", "freecell", "abc"], "'abc' is not a deal number"),
        (["solve", "freecell", "1", "--file", "x"], "not both"),
        (["solve", "freecell", "1", "--seconds", "0"], "'0' is not a number of seconds"),
        (["solve", "freecell", "1", "--seconds", "nan"], "'nan' is not a number of seconds"),
        (["solve", "freecell", "1", "--seconds", "soon"], "'soon' is not a number of seconds"),
        (["solve", "freecell", "1", "--states", "1.5"], "'1.5' is not a whole number"),
        (["solve", "freecell", "1", "--states", "1,5"], "'1,5' is not a whole number"),
        (["solve", "freecell", "1", "--states", "-1"], "'-1' is not a whole number"),
    ],
)
def test_bad_input_gets_one_sentence_and_status_2(arguments, cause):
    run = haven(*arguments)
    assert (run.status, run.out, run.err.count("\n")) == (2, "", 1)
    assert run.err.startswith("haven: ")
    assert cause in run.err


def test_help_lists_every_command():
    text = subprocess.run([*HAVEN, "--help"], capture_output=True, text=True, check=True).stdout
    assert all(f"    {name} " in text for name in COMMANDS)


def test_deal_solve_and_check_join_in_a_pipe():
    data = b""
    for arguments in ("deal freecell 1 --json", "solve --file - --states 50000 --json", "check -"):
        command = [*HAVEN, *arguments.split()]
        data = subprocess.run(command, input=data, capture_output=True, check=True).stdout
    assert data.startswith(b"Checked 1 line: 1 won, 0 failed")


def test_a_reader_that_has_gone_causes_no_traceback_and_no_false_success():
    reading, writing = os.pipe()
    os.close(reading)
    done = subprocess.run([*HAVEN, "deal", "freecell", "1"], stdout=writing, stderr=subprocess.PIPE)
    os.close(writing)
    assert (done.returncode, done.stderr) == (141, b"")


def test_an_id_that_the_terminal_cannot_show_is_escaped(tmp_path):
    path = record_file(tmp_path, record(position("bakers", "KS"), "t0>c0", id="Zoë"))
    ascii_only = os.environ | {"PYTHONIOENCODING": "ascii"}
    done = subprocess.run([*HAVEN, "check", path], capture_output=True, env=ascii_only)
    assert (done.returncode, done.stderr) == (1, b"")
    assert b"(Zo\\xeb)" in done.stdout
