"""Results that are kept in `build/` deal by deal, so that a run goes on where it stopped."""

import hashlib
import json
from collections.abc import Callable, Collection, Iterable
from contextlib import ExitStack
from multiprocessing import Pool
from pathlib import Path
from typing import Any

from haven.fair.weights import FOLDER, shipped
from haven.site.paths import PROJECT

Result = dict[str, Any]  # with the deal's `number`


def kept(name: str, work: Callable[[int], Result], numbers: range, jobs: int = 1) -> list[Result]:
    """`name` must change with whatever could change a result."""
    log = PROJECT / "build" / f"{name}.jsonl"
    log.parent.mkdir(parents=True, exist_ok=True)
    with log.open("a+") as file, ExitStack() as stack:
        file.seek(0)
        done = {each["number"]: each for each in map(json.loads, file)}
        missing = [number for number in numbers if number not in done]
        results: Iterable[Result] = map(work, missing)
        if jobs > 1 and missing:
            results = stack.enter_context(Pool(jobs)).imap_unordered(work, missing)
        for each in results:
            done[each["number"]] = each
            print(json.dumps(each), file=file, flush=True)
    return [done[number] for number in numbers]


def edition(files: Iterable[Path]) -> str:
    return hashlib.sha256(b"".join(path.read_bytes() for path in files)).hexdigest()[:10]


def fair_files(game: str, without: Collection[str]) -> list[Path]:
    """A variant's weights, and the fair player's code but for the modules named."""
    code = FOLDER.parent
    files = [
        path
        for path in sorted(code.rglob("*.py"))
        if not any(part in without for part in path.relative_to(code).with_suffix("").parts)
    ]
    return files + list(filter(Path.is_file, [shipped(game)]))
