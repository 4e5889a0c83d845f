"""The example in docs/adding-a-game.md, carried out on a copy of the source."""

import json
import os
import re
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

PROJECT = Path(__file__).resolve().parents[1]
GUIDE = (PROJECT / "docs/adding-a-game.md").read_text("utf-8")
GAME = "sevenbyfive"


def block(language):
    (text,) = re.findall(rf"```{language}\n(.*?)```", GUIDE, re.DOTALL)
    return text.strip()


@pytest.fixture(scope="module")
def haven(tmp_path_factory):
    """Runs a `haven` whose `VARIANTS` has the example, and gives the records that it prints."""
    source = tmp_path_factory.mktemp("source")
    shutil.copytree(PROJECT / "py/haven", source / "haven")
    rules = source / "haven/engine/rules.py"
    before, closing, after = rules.read_text("utf-8").rpartition(")  # fmt: skip\n\n_BY_ID")
    rules.write_text(f"{before}{block('python')},\n{closing}{after}", "utf-8")

    def run(*arguments, given=None):
        done = subprocess.run(
            [sys.executable, "-m", "haven", *map(str, arguments), "--json"],
            env={**os.environ, "PYTHONPATH": str(source)},
            input=given and json.dumps(given),
            capture_output=True,
            text=True,
        )
        assert done.returncode == 0, done.stderr
        return [json.loads(line) for line in done.stdout.splitlines()]

    return run


def test_the_commands_shown_deal_solve_and_measure_the_game(haven):
    commands = [line.split()[1:] for line in block("sh").splitlines()]
    assert [command[:2] for command in commands] == [[c, GAME] for c in ("deal", "solve", "bench")]
    (dealt,), (solved,), (figures,) = (haven(*command) for command in commands)
    assert [len(column) for column in dealt["position"]["tableau"]] == [8] * 3 + [7] * 4
    assert (solved["position"], solved["verdict"]) == (dealt["position"], "winnable")
    assert haven("check", "-", given=solved)[0]["result"] == "wins"
    assert figures["game"] == GAME
    assert figures["won"] + figures["lost"] + len(figures["unknown"]) == figures["deals"] > 0


def test_its_pool_is_built_and_verified(haven, tmp_path):
    assert f"`haven pool build {GAME}`" in GUIDE
    where = ("--dir", tmp_path, "--jobs", 1)
    (built,) = haven("pool", "build", GAME, "--deals", 3, "--states", 60, *where)
    assert built["won"] >= 3
    verified = haven("pool", "verify", GAME, *where)
    assert verified == [{"game": GAME, "checked": built["won"], "faults": []}]
