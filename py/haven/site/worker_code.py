"""The worker's Python as bytecode. Given sources, Pyodide spends half of each start compiling."""

import gzip
import io
import shutil
import subprocess
import tarfile
import tempfile
import zipfile
from collections.abc import Mapping
from dataclasses import dataclass
from functools import cache
from pathlib import Path

from haven.site.errors import SiteError
from haven.site.page_code import sources_of
from haven.site.paths import WEB

WORKER_PACKAGES = ("engine", "ideas", "solver", "fair")
_TRAINING = "haven/fair/training/"
# Only Pyodide can write the bytecode of its own version of Python.
_IN_PYODIDE = """
const [runtime, job, script] = process.argv.slice(1);
const pyodide = await (await import(runtime)).loadPyodide();
pyodide.mountNodeFS("/job", job);
pyodide.runPython(script);
"""


@dataclass(frozen=True)
class WorkerCode:
    archive: bytes  # our packages, as a .tar.gz
    library: bytes  # Pyodide's .zip, with the modules that every start imports compiled


def worker_code(modules: Path) -> WorkerCode:
    paths = sources_of(WORKER_PACKAGES).items()
    sources = [(name, it.read_bytes()) for name, it in paths if not name.startswith(_TRAINING)]
    return _compiled(modules / "pyodide", tuple(sources))


@cache
def _compiled(pyodide: Path, sources: tuple[tuple[str, bytes], ...]) -> WorkerCode:
    with tempfile.TemporaryDirectory() as job:
        for name, source in sources:
            path = Path(job, "sources", name)
            path.parent.mkdir(parents=True, exist_ok=True)
            path.write_bytes(source)
        _run(pyodide, job)
        return WorkerCode(
            pack(_bytecode_in(Path(job, "sources"))),
            _with_bytecode(pyodide / "python_stdlib.zip", _bytecode_in(Path(job, "library"))),
        )


def _run(pyodide: Path, job: str) -> None:
    node = shutil.which("node")
    if node is None:
        raise SiteError("The coach is compiled with Node.js, which is missing: install it")
    script = (WEB / "worker/precompile.py").read_text(encoding="utf-8")
    runtime = (pyodide / "pyodide.mjs").resolve().as_uri()
    command = [node, "--input-type=module", "--eval", _IN_PYODIDE, runtime, job, script]
    result = subprocess.run(command, capture_output=True, text=True)
    if result.returncode:
        cause = " ".join((result.stdout or result.stderr[-500:]).split())
        raise SiteError(f"Pyodide cannot compile the coach: {cause}")


def _bytecode_in(folder: Path) -> dict[str, bytes]:
    return {it.relative_to(folder).as_posix(): it.read_bytes() for it in folder.rglob("*.pyc")}


def pack(files: Mapping[str, bytes]) -> bytes:
    """A .tar.gz that says nothing of when or where it was made."""
    buffer = io.BytesIO()
    with tarfile.open(fileobj=buffer, mode="w", format=tarfile.USTAR_FORMAT) as archive:
        for name in sorted(files):
            entry = tarfile.TarInfo(name)
            entry.size = len(files[name])
            archive.addfile(entry, io.BytesIO(files[name]))
    return gzip.compress(buffer.getvalue(), mtime=0)


def _with_bytecode(library: Path, bytecode: Mapping[str, bytes]) -> bytes:
    buffer = io.BytesIO()
    with zipfile.ZipFile(library) as old, zipfile.ZipFile(buffer, "w") as new:
        for entry in old.infolist():
            content = old.read(entry)
            if compiled := bytecode.get(entry.filename + "c"):
                entry.filename, content = entry.filename + "c", compiled
            new.writestr(entry, content)
    return buffer.getvalue()
